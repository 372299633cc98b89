#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"
#include "ui/common/theme.h"

#include <QUrl>

namespace flowbench::ui {

/// How a state or a task type is shown: never by colour alone.
struct Look {
    QString word;
    QString icon;
    Tone tone = Tone::Plain;

    bool operator==(const Look &) const = default;
};

[[nodiscard]] Look stateLook(State state);
[[nodiscard]] Look taskTypeLook(const QString &type);
/// Of a pipeline's flow, such as `COMPLETED`.
[[nodiscard]] Look flowLook(const QString &state);
/// Of an event's level, such as `WARN`.
[[nodiscard]] Look eventLook(const QString &level);
[[nodiscard]] Look dbtLook(const QString &status);
[[nodiscard]] Look problemLook(Diagnostic::Level level);
[[nodiscard]] QString runIfPhrase(RunIf runIf);

/// Of a workspace, without the scheme.
[[nodiscard]] QString hostText(const QUrl &workspace);
/// That, or "Local", for a record's `workspace`.
[[nodiscard]] QString workspaceText(const QString &workspace);

[[nodiscard]] QString durationText(qint64 milliseconds);
/// The time so far while the task runs; empty when it has not started.
[[nodiscard]] QString elapsedText(const TaskRecord &task);
/// "Type: message".
[[nodiscard]] QString errorText(const TaskError &error);
/// As JSON, or a word for a value that is not there.
[[nodiscard]] QString valueText(const QJsonValue &value);

/// Joins the parts that are not empty with a middle dot.
[[nodiscard]] QString dotted(QStringList parts);
/// The start of `text`, on one line.
[[nodiscard]] QString oneLine(const QString &text);
[[nodiscard]] QString withoutTerminalCodes(QString text);

} // namespace flowbench::ui
