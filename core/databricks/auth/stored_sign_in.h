#pragma once

#include "core/databricks/auth/oauth.h"

// Stores the result of a browser sign-in. The key is the profile's name and host, so a profile whose host has changed
// finds nothing. Each function blocks.
namespace flowbench {

struct StoredSignIn {
    QUrl tokenEndpoint; ///< The endpoint that issued the refresh token. The token is sent nowhere else.
    QString clientId;
    Grant grant;
};

/// Returns an error if the keychain fails. The sign-in then lasts only as long as this process.
[[nodiscard]] Result<> storeSignIn(const Profile &profile, const StoredSignIn &signIn, const std::stop_token &stop);

/// Returns false if no sign-in was stored.
[[nodiscard]] Result<bool> forgetSignIn(const Profile &profile, const std::stop_token &stop);

/// Returns the stored token, refreshed and saved if needed, one process at a time. `NotFound` if none is stored.
[[nodiscard]] Result<Token> storedToken(const Profile &profile, const QByteArray &refused, const std::stop_token &stop);

/// Adds the client secret to the request, if the profile is for a custom OAuth app that has one.
[[nodiscard]] TokenRequest asClientOf(const Profile &profile, TokenRequest request);

} // namespace flowbench
