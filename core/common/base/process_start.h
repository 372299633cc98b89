#pragma once

#include "core/common/base/process.h"

namespace flowbench {

/// Starts `command` in its own process group, tied to this thread's lifetime. The caller sets up the channels first.
[[nodiscard]] Result<> startTied(QProcess &process, const Command &command);

} // namespace flowbench
