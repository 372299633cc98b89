#pragma once

#include "core/databricks/auth/profile.h"
#include "core/databricks/auth/renewing_token.h"

// Tokens of logins that other programs hold. Each function blocks; a program that gives none is `Unauthorized`.
namespace flowbench {

[[nodiscard]] Result<Token> databricksCliToken(const Profile &profile, const QByteArray &refused,
                                               const std::stop_token &stop);

/// `tenant` may be empty.
[[nodiscard]] Result<Token> azureCliToken(const Profile &profile, const QString &tenant, const std::stop_token &stop);

} // namespace flowbench
