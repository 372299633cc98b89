#pragma once

#include "core/common/base/text.h"

namespace flowbench {

/// Returns a file from `resources/exports` with each @NAME@ replaced by its value. Later lines of a value get the
/// placeholder's indentation. A line with only a placeholder is dropped if the value is empty.
[[nodiscard]] QString resourceText(const QString &name, const TextMap &values = {});

} // namespace flowbench
