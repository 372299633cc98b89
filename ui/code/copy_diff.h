#pragma once

#include <QJsonObject>

namespace flowbench::ui {

/// Returns a unified-style diff of the job's and the copy's settings as YAML: first the job level, then each task.
[[nodiscard]] QString copyDiff(const QJsonObject &job, const QJsonObject &copy);

} // namespace flowbench::ui
