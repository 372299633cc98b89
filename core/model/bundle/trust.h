#pragma once

#include "core/common/base/result.h"

#include <optional>

namespace flowbench {

/// What the user has answered when asked whether loading the bundle in this folder may run its code.
[[nodiscard]] std::optional<bool> rememberedTrust(const QString &folder);
[[nodiscard]] Result<> rememberTrust(const QString &folder, bool isTrusted);

} // namespace flowbench
