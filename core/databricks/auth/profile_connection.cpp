#include "core/databricks/auth/profile_connection.h"

#include "core/databricks/auth/token_sources.h"

namespace flowbench {

Result<Connection> connectionFor(const Profile &profile, const std::stop_token &stop)
{
    const std::shared_ptr<TokenSource> tokens = TRY(tokensFor(profile, stop));
    Connection connection{profile.address.host, profile.name, tokens, {}, profile.value(u"warehouse_id")};
    if (!profile.address.workspaceId.isEmpty())
        connection.headers.insert(workspaceIdHeader.toString(), profile.address.workspaceId);
    if (const QString id = profile.value(u"azure_workspace_resource_id"); !id.isEmpty())
        connection.headers.insert(u"X-Databricks-Azure-Workspace-Resource-Id"_s, id);
    connection.httpTimeout = profile.httpTimeout.value_or(connection.httpTimeout);
    connection.retryTimeout = profile.retryTimeout.value_or(connection.retryTimeout);
    return connection;
}

} // namespace flowbench
