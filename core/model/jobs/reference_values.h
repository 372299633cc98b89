#pragma once

#include "core/common/base/result.h"
#include "core/model/jobs/references.h"
#include "core/model/jobs/row_set.h"
#include "core/model/jobs/states.h"

#include <QDateTime>
#include <QJsonArray>

namespace flowbench {

/// The values of a task that dynamic value references can read.
struct TaskFacts {
    QString key;
    qint64 runId = 0;
    qsizetype executionCount = 0;
    QString notebookPath;
    State state = State::Waiting;
    QString errorCode;
    TextMap values; ///< Task values, as JSON text.
    std::optional<RowSet> rows;
    std::optional<QString> alertState;
};

/// What started a run.
struct RunTrigger {
    QString type = u"one_time"_s; ///< The value of `job.trigger.type`.
    qint64 timeMs = 0;            ///< When the trigger fired; 0 means the run's start time.
    TextMap values;               ///< The values of the other trigger references, by their names below `job.trigger`.
};

struct ReferenceScope {
    QString workspaceUrl;
    qint64 jobId = 0;
    QString jobName;
    qint64 jobRunId = 0;
    QDateTime startTime;
    RunTrigger trigger;
    int repairCount = 0;
    TextMap jobParameters;
    std::optional<TaskFacts> task; ///< The task whose references are being resolved.
    std::optional<QString> input;  ///< That task's loop item, as JSON text.
    std::function<std::optional<TaskFacts>(const QString &key)> otherTask;
};

/// On failure, the error says why the reference has no value, in Databricks' wording where that is known.
[[nodiscard]] Result<QString> referenceValue(const Reference &reference, const ReferenceScope &scope);

/// Replaces the references in `text`. Fails for the first reference that has no value.
[[nodiscard]] Result<QString> resolveText(const QString &text, const ReferenceScope &scope);
[[nodiscard]] Result<Task> resolveTask(const Task &task, const ReferenceScope &scope);

/// Returns the rows as `{{tasks.KEY.output.rows}}` has them: a NULL becomes an empty string.
[[nodiscard]] QJsonArray outputRows(const RowSet &table);

/// Returns a part of `time` in UTC, such as `iso_date` or `hour`, or nullopt for an unknown part.
[[nodiscard]] std::optional<QString> timePart(const QDateTime &time, const QString &part);

} // namespace flowbench
