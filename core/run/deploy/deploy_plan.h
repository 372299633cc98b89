#pragma once

#include "core/run/deploy/deployment.h"

namespace flowbench {

/// All that a deploy of a whole bundle will put into a workspace.
struct DeployPlan {
    Deployment deployment;
    QList<Resource> resources; ///< Each after those whose ids it needs.
    QStringList warnings;
};

/// Builds the artifacts, and finds the faults that need no workspace to be seen. Blocks.
[[nodiscard]] Result<DeployPlan> planDeploy(const Bundle &bundle, const ProgressSink &progress,
                                            const std::stop_token &stop);

} // namespace flowbench
