#pragma once

#include <QString>

namespace flowbench {

class TaskRun;
struct TaskError;

/// The trace as Databricks prints it: in colours, and with a notebook's lines counted within cells that name no file.
[[nodiscard]] QString ipythonTrace(const TaskError &error, const TaskRun &run);

} // namespace flowbench
