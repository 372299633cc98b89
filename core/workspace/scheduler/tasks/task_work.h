#pragma once

#include "core/workspace/scheduler/run.h"

#include <memory>

namespace flowbench {

class TaskRun;

/// What one kind of task does in an attempt. It ends the attempt through Run::finish(), and the attempt owns it.
class TaskWork {
public:
    virtual ~TaskWork() = default;

    virtual void start() = 0;
    /// Called when the attempt has ended, whether or not this work ended it.
    virtual void stop(const StateDetails &ending) = 0;
};

/// Returns the work for the task's kind. The attempt's task must already be resolved.
[[nodiscard]] std::unique_ptr<TaskWork> createTaskWork(TaskRun &run);

} // namespace flowbench
