#pragma once

#include <stop_token>

namespace flowbench::cli {

/// From the first call on, Ctrl+C, SIGTERM and a closed terminal request a stop instead of ending the program.
[[nodiscard]] std::stop_token interruptToken();

} // namespace flowbench::cli
