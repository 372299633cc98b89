#pragma once

#include "core/databricks/auth/profile.h"
#include "core/run/client/connection.h"

namespace flowbench {

/// Returns the first of the profile's token sources that yields a token. A run keeps it, and so has one user. Blocks.
[[nodiscard]] Result<std::shared_ptr<TokenSource>> tokensFor(const Profile &profile, const std::stop_token &stop);

/// Returns whether the tokens come from Flowbench's own browser sign-in, which other programs cannot find.
[[nodiscard]] bool isOwnSignIn(const TokenSource &tokens);

} // namespace flowbench
