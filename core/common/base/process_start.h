#pragma once

#include "core/common/base/process.h"

namespace flowbench {

/// In a group of its own, which is asked to end if this thread does. The caller has set up its channels.
[[nodiscard]] Result<> startTied(QProcess &process, const Command &command);

} // namespace flowbench
