#pragma once

#include "core/common/base/result.h"

namespace flowbench::ui {

/// The folder of the user's own copy of the sample bundle. It is made once, so their edits last. Blocks.
[[nodiscard]] Result<QString> ensureSampleCopy();

} // namespace flowbench::ui
