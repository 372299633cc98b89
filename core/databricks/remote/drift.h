#pragma once

#include "core/databricks/remote/deployment_record.h"

namespace flowbench {

/// Returns a warning for each way in which the local bundle differs from the deployed one: settings, files and wheels.
/// `deployed` are the resources that a run uses. It makes at most 20 requests. Blocks.
[[nodiscard]] Result<QStringList> driftWarnings(RestClient &rest, const Bundle &bundle, const DeploymentRecord &record,
                                                const QList<Resource> &deployed, const std::stop_token &stop);

} // namespace flowbench
