#pragma once

#include "core/common/base/result.h"
#include "core/model/scenario/scenario.h"

namespace flowbench::ui {

/// The scenario's own keys that its neighbours could share.
[[nodiscard]] QStringList shareableKeys(const Scenario &scenario);

/// Sets those in the `flowbench.yml` of its folder, whose other keys and comments stay.
[[nodiscard]] Result<> writeFolderDefaults(const Scenario &scenario);

} // namespace flowbench::ui
