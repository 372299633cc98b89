#pragma once

#include <QString>

namespace flowbench {

class TaskRun;
struct TaskError;

/// Returns the traceback as Databricks prints it: in colour, with notebook lines counted per cell and no file name.
[[nodiscard]] QString ipythonTrace(const TaskError &error, const TaskRun &run);

} // namespace flowbench
