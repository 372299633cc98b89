#pragma once

#include "core/run/client/rest_client.h"
#include "core/run/deploy/deployment.h"
#include "core/databricks/remote/remote_options.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// A bundle as a real workspace has it.
struct RemoteBundle {
    /// For the user there, with lookups resolved and libraries as the paths that they were deployed to. Its jobs,
    /// pipelines and alerts name each other by `${resources...}`, so that copies can name copies.
    Bundle bundle;
    ResourceIds ids; ///< Of what is deployed.
    QStringList warnings;
};

struct DeployRequest {
    bool deploysFirst = true; ///< With the user's Databricks CLI, whose output goes to `progress`.
    std::shared_ptr<SharedDeploys> shared;
    ProgressSink progress;
    DeletionConsent confirmsDeletions;
};

/// It is `BadInput` when what the scenario runs is not deployed. Blocks.
[[nodiscard]] Result<RemoteBundle> bundleOnWorkspace(const Connection &connection, const Bundle &local,
                                                     const Scenario &scenario, const DeployRequest &request,
                                                     const std::stop_token &stop);

/// Refuses the `run_as` of a job or pipeline that `user` has no right to use. Gives warnings. Blocks.
[[nodiscard]] Result<QStringList> checkRunAs(RestClient &rest, const QString &user, const QJsonObject &settings);

/// A job's settings with that compute. What the choice cannot apply to is `BadInput`.
[[nodiscard]] Result<QJsonObject> withCompute(QJsonObject settings, const ComputeChoice &choice);

} // namespace flowbench
