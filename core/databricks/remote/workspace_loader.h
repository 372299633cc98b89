#pragma once

#include "core/model/bundle/workspace_user.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Fails if the connection is not to the workspace of the target's `workspace.host` or `workspace.profile`.
[[nodiscard]] Result<> requireTargetHost(const Connection &connection, const Bundle &bundle);

/// Loads bundles as the Databricks CLI does when it is signed in: for the current user, and with lookups resolved. It
/// caches the user and the result of each lookup. Calls block.
class WorkspaceLoader {
public:
    WorkspaceLoader(RestClient &rest, std::stop_token stop) : m_rest(rest), m_stop(std::move(stop)) {}

    /// Errors in the bundle itself are returned in its diagnostics, not as a failed result.
    [[nodiscard]] Result<Bundle> load(const LoadOptions &options);
    /// Loads without any request, for made-up variable values. Call load() first; uncached lookups stay unresolved.
    [[nodiscard]] Bundle loadWithoutAsking(const LoadOptions &options) const;

private:
    /// The kind and the name that a variable looks up.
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
