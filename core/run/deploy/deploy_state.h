#pragma once

#include "core/run/deploy/deployment.h"

namespace flowbench {

class RestClient;

struct CreatedResource {
    QString kind;
    QString key;
    QString id;
    QString fingerprint; ///< A hash of the sent and the stored settings, so that a change on either side shows.
};

/// What deploys of one target have put into a workspace. The workspace keeps it, in the target's `state_path`.
struct DeployState {
    TextMap files;                    ///< Upload path to workspace path; a notebook loses its extension.
    QList<CreatedResource> resources; ///< In the order of creation.

    [[nodiscard]] ResourceIds ids() const;
};

/// `workspace.<field>` of the bundle, such as `state_path`.
[[nodiscard]] QString workspacePath(const Bundle &bundle, QStringView field);
/// Returns the workspace paths that writeDeployState() writes.
[[nodiscard]] QStringList deployStateFiles(const Bundle &bundle);

/// Returns an empty state for a target that is not deployed. Blocks.
[[nodiscard]] Result<DeployState> readDeployState(RestClient &rest, const Bundle &bundle);
/// Also writes the `metadata.json` that a deployed job points to. Blocks.
[[nodiscard]] Result<> writeDeployState(RestClient &rest, const Bundle &bundle, const DeployState &state);

} // namespace flowbench
