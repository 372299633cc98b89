#pragma once

#include "core/run/deploy/deployment.h"

namespace flowbench {

/// All that a deploy of a whole bundle will put into a workspace.
struct DeployPlan {
    Deployment deployment;
    QList<Resource> resources; ///< Ordered so that each follows the resources whose ids it needs.
    QStringList warnings;
};

/// Builds the artifacts, and runs the checks that need no workspace. Blocks.
[[nodiscard]] Result<DeployPlan> planDeploy(const Bundle &bundle, const ProgressSink &progress,
                                            const std::stop_token &stop);

} // namespace flowbench
