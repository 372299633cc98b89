#pragma once

#include "core/workspace/compute/engine.h"
#include "core/workspace/compute/python_environment.h"

namespace flowbench {

/// What it takes to run a task locally.
struct TaskPlan {
    int pythonMinor = defaultPythonMinor;
    Requirements requirements;
    JavaLibraries java;
    bool runsPython = true;
    QJsonObject request; ///< For the runtime package's `task.run()`.
    Notices notices;
    QString refusalLog; ///< Where its processes list the hosts that they were refused.
};

/// Gives the task's end instead when it cannot run here.
[[nodiscard]] tl::expected<TaskPlan, TaskEnd> planTask(const CodeTask &task, TaskObserver &observer);

[[nodiscard]] TaskEnd failedEnd(TaskEnd::Fault fault, const QString &message);

} // namespace flowbench
