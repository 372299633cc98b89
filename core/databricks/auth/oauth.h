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

/// Returns the profile's OAuth scopes, or `all-apis` if it names none.
[[nodiscard]] QStringList scopesOf(const Profile &profile);

struct Grant {
    Token access;
    QString refreshToken;
};

struct TokenRequest {
    QUrl endpoint;
    TextMap form;
    QString basicUser; ///< The user name for HTTP Basic authentication; empty for none.
    QString basicPassword;
};

/// Returns `Unauthorized` if the server rejects the request. Errors never contain a secret that was sent. Blocks.
[[nodiscard]] Result<Grant> requestToken(const TokenRequest &request, const std::stop_token &stop);

/// Returns a function that fetches tokens for the profile's Databricks service principal.
[[nodiscard]] RenewingToken::Fetch servicePrincipalTokens(const Profile &profile);

} // namespace flowbench
