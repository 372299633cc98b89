#pragma once

#include "core/run/client/connection.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

// A bundle in the lasting sandbox of the local workspace, where other clients find it. Each call starts that workspace
// if need be, waits for any other deploy to it, and blocks.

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
    bool mayDeleteData = false; ///< Else a deploy that would delete a schema, volume or pipeline is refused.
    ProgressSink progress;
    std::stop_token stop;
    std::optional<Connection> connection; ///< To another workspace than the local one, which is then not started.
};

/// Uploads the files, creates or updates the resources, and removes what an earlier deploy had and this one lacks.
/// A fault of the bundle is `BadInput`, before anything has changed. After any other, the next deploy goes on.
[[nodiscard]] Result<DeployReport> deployBundle(const Bundle &bundle, const DeployOptions &options);
/// Only the synced files.
[[nodiscard]] Result<DeployReport> syncBundle(const Bundle &bundle, const DeployOptions &options);
/// Removes what deploys of the target have created, with its data.
[[nodiscard]] Result<DeployReport> destroyBundle(const Bundle &bundle, const DeployOptions &options);

} // namespace flowbench
