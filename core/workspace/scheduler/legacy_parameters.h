#pragma once

#include "core/model/jobs/job.h"

// The parameters, such as `notebook_params`, that runs took before jobs had parameters of their own.
namespace flowbench {

[[nodiscard]] QStringList legacyParameterNames();
/// Returns the non-empty legacy parameters of a request or a Run Job task.
[[nodiscard]] QJsonObject legacyParametersIn(const QJsonObject &request);
[[nodiscard]] Result<> checkLegacyParameters(const QJsonObject &parameters, const Job &job);
[[nodiscard]] Task withLegacyParameters(Task task, const QJsonObject &parameters);

} // namespace flowbench
