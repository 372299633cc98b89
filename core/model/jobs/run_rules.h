#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/states.h"

namespace flowbench {

/// The tasks that are disabled, each with the task whose own `disabled` setting caused it. A task that a
/// partial run has `named` runs all the same.
[[nodiscard]] TextMap disabledTasks(const Job &job, const QSet<QString> &named = {});

struct TaskEnding {
    State state = State::Success;
    std::optional<bool> outcome; ///< Of a condition.

    bool operator==(const TaskEnding &) const = default;
};

struct Skip {
    State state = State::Excluded;
    QString message; ///< In the platform's words.
    QString cause;   ///< The key of a dependency that explains it.
};

/// Applies `run_if` once all of a task's dependencies have ended. Nothing means that it runs.
[[nodiscard]] std::optional<Skip> reasonToSkip(const Task &task,
                                               const std::function<TaskEnding(const QString &key)> &endingOf);

/// The result of a run that was neither cancelled nor timed out. Only its leaves can fail it.
[[nodiscard]] State jobResult(const Job &job, const std::function<State(const QString &key)> &stateOf);

[[nodiscard]] QStringList conditionOperators();
/// `condition` is a `condition_task` whose references are resolved. Equality compares text, ordering numbers.
[[nodiscard]] Result<bool> evaluateCondition(const QJsonObject &condition);

/// Whether the task runs on serverless compute, which retries a failure once unless told not to.
[[nodiscard]] bool isServerlessCode(const Task &task);
/// Whether another attempt follows one that ended in `state`, the `attemptCount`th.
[[nodiscard]] bool shouldRetry(const Task &task, State state, qsizetype attemptCount);

} // namespace flowbench
