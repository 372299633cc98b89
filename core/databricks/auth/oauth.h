#pragma once

#include "core/databricks/auth/profile.h"
#include "core/databricks/auth/renewing_token.h"

namespace flowbench {

struct OAuthEndpoints {
    QUrl authorize;
    QUrl token;
};

/// Refuses endpoints on a host that the profile does not name. Blocks.
[[nodiscard]] Result<OAuthEndpoints> discoverEndpoints(const Profile &profile, const std::stop_token &stop);

/// The profile's, or all APIs.
[[nodiscard]] QStringList scopesOf(const Profile &profile);

struct Grant {
    Token access;
    QString refreshToken;
};

struct TokenRequest {
    QUrl endpoint;
    TextMap form;
    QString basicUser; ///< With the password, for HTTP Basic.
    QString basicPassword;
};

/// A refusal is `Unauthorized`. An error holds no secret that was sent. Blocks.
[[nodiscard]] Result<Grant> requestToken(const TokenRequest &request, const std::stop_token &stop);

/// For a profile of a Databricks service principal.
[[nodiscard]] RenewingToken::Fetch servicePrincipalTokens(const Profile &profile);

} // namespace flowbench
