#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// A bundle as its last deploy, and whoever changed it since, left it in the local workspace.
struct DeployedBundle {
    /// With the workspace's jobs, pipelines and alerts. They name each other by reference again, so copies stay apart.
    Bundle bundle;
    TextMap files;    ///< Workspace path to a downloaded copy.
    QString syncRoot; ///< Where the copies of the synced files are.
};

/// Downloads into `folder`. It is `BadInput` when what the scenario runs is not deployed. Blocks.
[[nodiscard]] Result<DeployedBundle> fetchDeployed(const Bundle &bundle, const Scenario &scenario,
                                                   const QString &folder, const std::stop_token &stop);

} // namespace flowbench
