#pragma once

#include "core/run/client/rest_client.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

/// What the last deploy of a target wrote down in its `state_path`.
struct DeploymentRecord {
    ResourceIds ids;
    QString commit; ///< Empty outside Git.
};

/// Without ids for a target that is not deployed. Blocks.
[[nodiscard]] Result<DeploymentRecord> readDeploymentRecord(RestClient &rest, const Bundle &bundle);

/// What is deployed and the bundle lacks, as `KIND.KEY`. The CLI deletes most of these without asking. Blocks.
[[nodiscard]] Result<QStringList> resourcesLostByDeploy(RestClient &rest, const Bundle &bundle);

/// When that deploy ended, in milliseconds by the workspace's clock. Blocks.
[[nodiscard]] Result<qint64> readDeployTime(RestClient &rest, const Bundle &bundle);

/// The files that it synced, from the sync root; nothing when it left no list. Blocks.
[[nodiscard]] Result<std::optional<QStringList>> readSyncedFiles(RestClient &rest, const Bundle &bundle);

} // namespace flowbench
