#pragma once

#include "core/run/client/rest_client.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

/// What the last deploy of a target recorded in its `state_path`.
struct DeploymentRecord {
    ResourceIds ids;
    QString commit; ///< Empty outside Git.
};

/// Returns a record without ids if the target is not deployed. Blocks.
[[nodiscard]] Result<DeploymentRecord> readDeploymentRecord(RestClient &rest, const Bundle &bundle);

/// Returns the deployed resources that the bundle lacks, as `KIND.KEY`. The CLI deletes most without asking. Blocks.
[[nodiscard]] Result<QStringList> resourcesLostByDeploy(RestClient &rest, const Bundle &bundle);

/// Returns when the last deploy ended, in milliseconds by the workspace's clock. Blocks.
[[nodiscard]] Result<qint64> readDeployTime(RestClient &rest, const Bundle &bundle);

/// Returns the files that the last deploy synced, relative to the sync root, or nullopt if it left no list. Blocks.
[[nodiscard]] Result<std::optional<QStringList>> readSyncedFiles(RestClient &rest, const Bundle &bundle);

} // namespace flowbench
