#pragma once

#include "core/databricks/auth/profile.h"
#include "core/databricks/auth/renewing_token.h"

// Gets tokens from the Databricks and Azure CLIs. Each function blocks, and fails with `Unauthorized` if it gets none.
namespace flowbench {

[[nodiscard]] Result<Token> databricksCliToken(const Profile &profile, const QByteArray &refused,
                                               const std::stop_token &stop);

/// `tenant` may be empty.
[[nodiscard]] Result<Token> azureCliToken(const Profile &profile, const QString &tenant, const std::stop_token &stop);

} // namespace flowbench
