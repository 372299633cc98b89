#pragma once

#include "core/common/base/text.h"

namespace flowbench {

/// A file of `resources/exports`. Each @NAME@ in it gives way to that value, whose further lines are indented as the
/// mark's own. A line that holds only a mark goes when its value is empty.
[[nodiscard]] QString resourceText(const QString &name, const TextMap &values = {});

} // namespace flowbench
