#pragma once

#include "core/databricks/auth/profile.h"
#include "core/databricks/auth/renewing_token.h"

namespace flowbench {

/// The id of Azure Databricks in Entra ID.
inline constexpr QStringView azureDatabricksResource = u"2ff814a6-3304-4ab8-85cb-cd0e6f879c1d";

[[nodiscard]] bool isOnAzure(const Profile &profile);

/// Returns the profile's tenant, else the one that the workspace's login page redirects to, else empty. Blocks.
[[nodiscard]] Result<QString> azureTenant(const Profile &profile, const std::stop_token &stop);

/// Blocks.
[[nodiscard]] Result<Token> azureServicePrincipalToken(const Profile &profile, const std::stop_token &stop);

} // namespace flowbench
