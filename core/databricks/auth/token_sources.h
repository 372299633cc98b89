#pragma once

#include "core/databricks/auth/profile.h"
#include "core/run/client/connection.h"

namespace flowbench {

/// Gets a first token. Where there are several ways, it keeps to the one that gave it, so a run has one user. Blocks.
[[nodiscard]] Result<std::shared_ptr<TokenSource>> tokensFor(const Profile &profile, const std::stop_token &stop);

/// Whether they come from Flowbench's own sign-in in the browser, which no other program can find.
[[nodiscard]] bool isOwnSignIn(const TokenSource &tokens);

} // namespace flowbench
