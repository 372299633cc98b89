#pragma once

#include <QJsonObject>

namespace flowbench {

/// Returns the settings of a job with a single task that has no code and uses the pipeline's compute. The pipeline's
/// `dependencies` are left out: an update installs them itself, once it knows that it has Python to run.
[[nodiscard]] QJsonObject jobOnComputeOf(const QJsonObject &pipeline);

} // namespace flowbench
