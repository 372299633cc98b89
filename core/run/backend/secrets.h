#pragma once

#include "core/common/base/result.h"
#include "core/model/scenario/scenario_spec.h"

#include <stop_token>

namespace flowbench {

/// Returns the value of an entry of `given.secrets`: literal, from the environment, or from the keychain. Blocks.
[[nodiscard]] Result<QString> secretText(const ValueSource &secret, const std::stop_token &stop);

} // namespace flowbench
