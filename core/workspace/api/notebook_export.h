#pragma once

#include <QJsonObject>

#include <functional>

namespace flowbench {

class TaskRun;
struct TaskError;

using TraceFormatter = std::function<QString(const TaskError &)>;

/// Returns the `<script>` element that holds the cells in an exported notebook page.
[[nodiscard]] QString notebookModelScript(const TaskRun &run, const TraceFormatter &traceOf);

/// Returns an entry of `views` for `runs/export`: an HTML page that embeds the cells as Databricks does.
[[nodiscard]] QJsonObject notebookViewJson(const TaskRun &run);

} // namespace flowbench
