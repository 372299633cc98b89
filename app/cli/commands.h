#pragma once

#include "arguments.h"

namespace flowbench::cli {

/// Returns only when the window cannot be started.
[[nodiscard]] Exit openCommand(const Arguments &arguments);
[[nodiscard]] Exit resolveCommand(const Arguments &arguments);
[[nodiscard]] Exit checkCommand(const Arguments &arguments);
[[nodiscard]] Exit planCommand(const Arguments &arguments);
[[nodiscard]] Exit runCommand(const Arguments &arguments);
[[nodiscard]] Exit testCommand(const Arguments &arguments);
[[nodiscard]] Exit exportCommand(const Arguments &arguments);
[[nodiscard]] Exit serveCommand();
[[nodiscard]] Exit stopCommand();
[[nodiscard]] Exit doctorCommand(const Arguments &arguments);
/// Each of `runs`, but for `diff`.
[[nodiscard]] Exit runsCommand(const Arguments &arguments);
[[nodiscard]] Exit diffCommand(const Arguments &arguments);

} // namespace flowbench::cli
