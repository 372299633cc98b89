#pragma once

#include <QJsonObject>

namespace flowbench::ui {

/// How a copy's settings differ from the job's, as YAML in the manner of a unified diff: the job, then each task.
[[nodiscard]] QString copyDiff(const QJsonObject &job, const QJsonObject &copy);

} // namespace flowbench::ui
