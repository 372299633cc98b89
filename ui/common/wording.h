#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"
#include "ui/common/theme.h"

#include <QUrl>

namespace flowbench::ui {

/// The label, icon and colour of a state or a task type. Colour alone must never carry the meaning.
struct Appearance {
    QString word;
    QString icon;
    Tone tone = Tone::Plain;

    bool operator==(const Appearance &) const = default;
};

[[nodiscard]] Appearance stateLook(State state);
[[nodiscard]] Appearance taskTypeLook(const QString &type);
/// `state` is the state of a pipeline's flow, such as `COMPLETED`.
[[nodiscard]] Appearance flowLook(const QString &state);
/// `level` is the level of a pipeline's event, such as `WARN`.
[[nodiscard]] Appearance eventLook(const QString &level);
[[nodiscard]] Appearance dbtLook(const QString &status);
[[nodiscard]] Appearance problemLook(Diagnostic::Level level);
[[nodiscard]] QString runIfPhrase(RunIf runIf);

/// Returns the workspace's host and port, without the scheme.
[[nodiscard]] QString hostText(const QUrl &workspace);
/// Returns hostText() for a run record's `workspace`, or "Local" if the run was local.
[[nodiscard]] QString workspaceText(const QString &workspace);

[[nodiscard]] QString durationText(qint64 milliseconds);
/// Returns the task's duration, or the time so far while it runs. The text is empty if it has not started.
[[nodiscard]] QString elapsedText(const TaskRecord &task);
/// Returns "Type: message", or only the message if the error has no type.
[[nodiscard]] QString errorText(const TaskError &error);
/// Returns the value as compact JSON, or "nothing" if it is undefined.
[[nodiscard]] QString valueText(const QJsonValue &value);

/// Joins the parts that are not empty with a middle dot.
[[nodiscard]] QString joinWithDots(QStringList parts);
/// Returns `text` on one line, cut short if it is long.
[[nodiscard]] QString oneLine(const QString &text);
[[nodiscard]] QString withoutTerminalCodes(QString text);

} // namespace flowbench::ui
