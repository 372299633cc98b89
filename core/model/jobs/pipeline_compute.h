#pragma once

#include <QJsonObject>

namespace flowbench {

/// The settings of a job whose one task has no code, and runs on the compute that the pipeline asks for. The pipeline's
/// `dependencies` are left out: an update installs them itself, once it knows that it has Python to run.
[[nodiscard]] QJsonObject jobOnComputeOf(const QJsonObject &pipeline);

} // namespace flowbench
