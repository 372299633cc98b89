#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/states.h"

namespace flowbench {

/// Maps each disabled task to the task whose `disabled` setting is the cause, which may be itself. A task that a
/// partial run has `named` runs anyway.
[[nodiscard]] TextMap disabledTasks(const Job &job, const QSet<QString> &named = {});

struct TaskEnding {
    State state = State::Success;
    std::optional<bool> outcome; ///< Set only for a condition task.

    bool operator==(const TaskEnding &) const = default;
};

struct Skip {
    State state = State::Excluded;
    QString message; ///< In Databricks' wording.
    QString cause;   ///< The key of a dependency that caused the skip.
};

/// Applies `run_if` once all of a task's dependencies have ended. Returns nullopt if the task runs.
[[nodiscard]] std::optional<Skip> reasonToSkip(const Task &task,
                                               const std::function<TaskEnding(const QString &key)> &endingOf);

/// Returns the result of a run that was neither cancelled nor timed out. Only a failed leaf task fails the run.
[[nodiscard]] State jobResult(const Job &job, const std::function<State(const QString &key)> &stateOf);

[[nodiscard]] QStringList conditionOperators();
/// `condition` is a `condition_task` with resolved references. Equality compares text; other operators compare numbers.
[[nodiscard]] Result<bool> evaluateCondition(const QJsonObject &condition);

/// Whether the task runs on serverless compute, which retries a failure once unless told not to.
[[nodiscard]] bool isServerlessCode(const Task &task);
/// Whether to retry the task after attempt number `attemptCount` has ended in `state`.
[[nodiscard]] bool shouldRetry(const Task &task, State state, qsizetype attemptCount);

} // namespace flowbench
