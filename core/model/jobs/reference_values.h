#pragma once

#include "core/model/jobs/references.h"
#include "core/common/base/result.h"
#include "core/model/jobs/row_set.h"
#include "core/model/jobs/states.h"

#include <QDateTime>
#include <QJsonArray>

namespace flowbench {

/// What references can ask of a task.
struct TaskFacts {
    QString key;
    qint64 runId = 0;
    qsizetype executionCount = 0;
    QString notebookPath;
    State state = State::Waiting;
    QString errorCode;
    TextMap values; ///< As JSON text.
    std::optional<RowSet> rows;
    std::optional<QString> alertState;
};

/// What started a run.
struct RunTrigger {
    QString type = u"one_time"_s; ///< As `job.trigger.type` gives it.
    qint64 timeMs = 0;            ///< 0 for the run's start.
    TextMap values;               ///< Its other references, by their names below `job.trigger`.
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
    std::optional<TaskFacts> task; ///< The one that asks.
    std::optional<QString> input;  ///< Its loop item, as JSON text.
    std::function<std::optional<TaskFacts>(const QString &key)> otherTask;
};

/// The error says why the reference has no value, in the platform's words where they are known.
[[nodiscard]] Result<QString> referenceValue(const Reference &reference, const ReferenceScope &scope);

/// Fails for the first reference that has no value.
[[nodiscard]] Result<QString> resolveText(const QString &text, const ReferenceScope &scope);
[[nodiscard]] Result<Task> resolveTask(const Task &task, const ReferenceScope &scope);

/// As `output.rows` gives them: a NULL is empty text.
[[nodiscard]] QJsonArray outputRows(const RowSet &table);

/// A part such as `iso_date` or `hour`, in UTC.
[[nodiscard]] std::optional<QString> timePart(const QDateTime &time, const QString &part);

} // namespace flowbench
