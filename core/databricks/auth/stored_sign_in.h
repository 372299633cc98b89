#pragma once

#include "core/databricks/auth/oauth.h"

// What a sign-in in the browser leaves behind. It is filed under the profile's name and host, so a profile that is
// pointed elsewhere finds nothing. Each function blocks.
namespace flowbench {

struct StoredSignIn {
    QUrl tokenEndpoint; ///< The one that gave the refresh token, and the only one that is sent it.
    QString clientId;
    Grant grant;
};

/// An error is the keychain's. The sign-in then lasts as long as this process.
[[nodiscard]] Result<> storeSignIn(const Profile &profile, const StoredSignIn &signIn, const std::stop_token &stop);

/// False if there was none.
[[nodiscard]] Result<bool> forgetSignIn(const Profile &profile, const std::stop_token &stop);

/// Refreshes it where needed, one process at a time, and stores the result. `NotFound` if there is none.
[[nodiscard]] Result<Token> storedToken(const Profile &profile, const QByteArray &refused, const std::stop_token &stop);

/// Adds the secret of a custom OAuth app that has one.
[[nodiscard]] TokenRequest asClientOf(const Profile &profile, TokenRequest request);

} // namespace flowbench
