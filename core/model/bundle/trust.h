#pragma once

#include "core/common/base/result.h"

#include <optional>

namespace flowbench {

/// Returns whether the user allowed the bundle in `folder` to run its code when loaded, or nullopt if never asked.
[[nodiscard]] std::optional<bool> rememberedTrust(const QString &folder);
[[nodiscard]] Result<> rememberTrust(const QString &folder, bool isTrusted);

} // namespace flowbench
