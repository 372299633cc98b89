#pragma once

#include "core/model/bundle/workspace_user.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Refuses a connection to another workspace than the one of the target's `workspace.host` or `workspace.profile`.
[[nodiscard]] Result<> requireTargetHost(const Connection &connection, const Bundle &bundle);

/// Loads bundles as the Databricks CLI does when it is signed in: for the current user, and with lookups resolved.
/// It asks the workspace each thing once. Blocks.
class WorkspaceLoader {
public:
    WorkspaceLoader(RestClient &rest, std::stop_token stop) : m_rest(rest), m_stop(std::move(stop)) {}

    /// The bundle's own faults are among its diagnostics.
    [[nodiscard]] Result<Bundle> load(const LoadOptions &options);
    /// For made-up values of variables, after a load(): a lookup that was not made before stays open.
    [[nodiscard]] Bundle loadWithoutAsking(const LoadOptions &options) const;

private:
    /// A kind and a name.
    using Lookup = std::pair<QString, QString>;

    [[nodiscard]] Result<> learnUser();
    [[nodiscard]] Result<> learn(const Bundle &bundle, const QString &variable);
    [[nodiscard]] Bundle withKnownIds(const Bundle &bundle) const;

    RestClient &m_rest;
    std::stop_token m_stop;
    WorkspaceUser m_user;
    QMap<Lookup, QString> m_ids;
};

} // namespace flowbench
