#pragma once

#include "core/auth/profile.h"
#include "core/client/connection.h"

namespace flowbench {

/// Asks nothing of anyone until the first token is wanted.
[[nodiscard]] std::shared_ptr<TokenSource> tokensFor(const Profile &profile);

} // namespace flowbench
