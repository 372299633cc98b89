#pragma once

#include <QJsonObject>

#include <functional>

namespace flowbench {

class TaskRun;
struct TaskError;

using TraceWording = std::function<QString(const TaskError &)>;

/// The element of an exported page that holds the cells.
[[nodiscard]] QString notebookModelScript(const TaskRun &run, const TraceWording &traceOf);

/// An entry of the `views` of `runs/export`: a page that holds the cells as clients read them from the platform's.
[[nodiscard]] QJsonObject notebookViewJson(const TaskRun &run);

} // namespace flowbench
