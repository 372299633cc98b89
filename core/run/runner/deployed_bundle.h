#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// A bundle as it now is in the local workspace: its last deploy, plus any later changes made there.
struct DeployedBundle {
    /// Has the deployed jobs, pipelines and alerts, with ids turned back into references so that copies stay isolated.
    Bundle bundle;
    TextMap files;    ///< Workspace path to a downloaded copy.
    QString syncRoot; ///< Where the copies of the synced files are.
};

/// Downloads the deployed files into `folder`. Returns `BadInput` if the scenario's job is not deployed. Blocks.
[[nodiscard]] Result<DeployedBundle> fetchDeployed(const Bundle &bundle, const Scenario &scenario,
                                                   const QString &folder, const std::stop_token &stop);

} // namespace flowbench
