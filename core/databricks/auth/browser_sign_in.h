#pragma once

#include "core/databricks/auth/stored_sign_in.h"

namespace flowbench {

/// The authorization code flow with PKCE. Blocks until the browser comes back, for ten minutes at most.
[[nodiscard]] Result<StoredSignIn> signInByBrowser(const Profile &profile,
                                                   const std::function<void(const QUrl &page)> &openPage,
                                                   const std::stop_token &stop);

} // namespace flowbench
