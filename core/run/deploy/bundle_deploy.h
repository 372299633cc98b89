#pragma once

#include "core/run/client/connection.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

// Deploys a bundle to the local workspace's persistent sandbox, where other clients can use it. Each function starts
// that workspace if necessary, waits for any other deploy to it, and blocks.

struct ResourceChange {
    enum class Action { Created, Updated, Unchanged, Deleted };

    QString kind;
    QString key;
    QString id;
    Action action = Action::Unchanged;
};

struct DeployReport {
    QList<ResourceChange> changes;
    qsizetype files = 0; ///< How many were uploaded or, by destroyBundle(), deleted.
    QStringList warnings;
};

struct DeployOptions {
    bool mayDeleteData = false; ///< If false, a deploy that would delete a schema, volume or pipeline is refused.
    ProgressSink progress;
    std::stop_token stop;
    std::optional<Connection> connection; ///< If set, deploy there, and do not start the local workspace.
};

/// Uploads the files, creates or updates the resources, and removes what an earlier deploy had and this one lacks. An
/// error in the bundle is `BadInput`, and changes nothing. After any other error, the next deploy resumes the work.
[[nodiscard]] Result<DeployReport> deployBundle(const Bundle &bundle, const DeployOptions &options);
/// Uploads only the synced files, and leaves the resources alone.
[[nodiscard]] Result<DeployReport> syncBundle(const Bundle &bundle, const DeployOptions &options);
/// Removes what deploys of the target have created, with its data.
[[nodiscard]] Result<DeployReport> destroyBundle(const Bundle &bundle, const DeployOptions &options);

} // namespace flowbench
