#pragma once

#include "core/common/base/json.h"

#include <QHash>

namespace flowbench {

/// Where a flow is defined, or where it failed.
struct CodePlace {
    QString path; ///< In the workspace.
    int line = 0;

    bool operator==(const CodePlace &) const = default;
};

struct ExpectationCount {
    qint64 passed = 0;
    qint64 failed = 0;

    bool operator==(const ExpectationCount &) const = default;
};

/// What an update's events tell of one table or view.
struct PipelineDataset {
    QString type;       ///< Such as `STREAMING_TABLE`.
    QStringList inputs; ///< Full names, also of tables outside the pipeline.
    TextMap flowStates; ///< By flow.
    qint64 rows = 0;    ///< Written by this update.
    qint64 dropped = 0;
    qint64 deleted = 0;
    QMap<QString, ExpectationCount> expectations;
    CodePlace place;

    [[nodiscard]] bool isView() const { return type.endsWith(u"VIEW") && type != u"MATERIALIZED_VIEW"; }
    /// That of the flow which most needs attention; empty before any is queued.
    [[nodiscard]] QString state() const;

    bool operator==(const PipelineDataset &) const = default;
};

struct PipelineUpdate {
    QString id;
    QString state;
    QString cause;
    bool fullRefresh = false;
    QList<QJsonObject> events;               ///< As the REST API gives them, oldest first.
    QMap<QString, PipelineDataset> datasets; ///< By full name.
    QHash<QString, QString> flowTargets;

    void add(const QJsonObject &event);
    /// The last part of the dataset's name, unless another dataset has that too.
    [[nodiscard]] QHash<QString, QString> shortNames() const;
};

[[nodiscard]] bool hasUpdateEnded(const QString &state);
[[nodiscard]] CodePlace placeOfEvent(const QJsonObject &event);
/// As the run record has it.
[[nodiscard]] QJsonObject pipelineJson(const PipelineUpdate &update);

/// The fields with which a task, or a call, asks for more or less than a plain update.
[[nodiscard]] QStringList refreshFields();

} // namespace flowbench
