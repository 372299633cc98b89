#pragma once

#include <QJsonObject>

namespace flowbench {

class TaskRun;

/// An entry of the `views` of `runs/export`: a page that holds the cells as clients read them from the platform's.
[[nodiscard]] QJsonObject notebookViewJson(const TaskRun &run);

} // namespace flowbench
