#pragma once

#include "core/databricks/auth/profile.h"
#include "core/run/client/connection.h"

namespace flowbench {

inline constexpr QStringView workspaceIdHeader = u"X-Databricks-Workspace-Id";

/// Builds the connection and fetches its first token. Blocks.
[[nodiscard]] Result<Connection> connectionFor(const Profile &profile, const std::stop_token &stop);

} // namespace flowbench
