#pragma once

#include "arguments.h"
#include "core/run/deploy/bundle_deploy.h"

namespace flowbench::cli {

using DeployStep = Result<DeployReport> (*)(const Bundle &, const DeployOptions &);

/// Runs a deploy, sync or destroy, and prints what it changed.
[[nodiscard]] Exit reportDeployStep(DeployStep step, const Bundle &bundle, const Arguments &arguments,
                                    const std::optional<Connection> &connection = {});

} // namespace flowbench::cli
