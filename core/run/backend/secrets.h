#pragma once

#include "core/common/base/result.h"
#include "core/model/scenario/scenario_spec.h"

#include <stop_token>

namespace flowbench {

/// The text of an entry of `given.secrets`: as written, from the environment, or from the keychain. Blocks.
[[nodiscard]] Result<QString> secretText(const ValueSource &secret, const std::stop_token &stop);

} // namespace flowbench
