#pragma once

#include "core/run/backend/backend.h"
#include "core/run/runner/runner.h"

namespace flowbench {

/// Returns a backend that runs the scenario in a fresh sandbox of the local workspace. Blocks.
[[nodiscard]] Result<std::unique_ptr<Backend>> localBackend(const Bundle &bundle, const Scenario &scenario,
                                                            const RunOptions &options, const ProgressSink &progress,
                                                            const std::stop_token &stop);

} // namespace flowbench
