#pragma once

#include "core/workspace/scheduler/run.h"

#include <memory>

namespace flowbench {

class TaskRun;

/// What one kind of task does in an attempt. It ends the attempt through Run::finish(), and lives as long as it.
class TaskWork {
public:
    virtual ~TaskWork() = default;

    virtual void start() = 0;
    /// The attempt has ended, by this work's doing or not.
    virtual void stop(const Ending &ending) = 0;
};

/// For an attempt whose task is resolved.
[[nodiscard]] std::unique_ptr<TaskWork> createTaskWork(TaskRun &run);

} // namespace flowbench
