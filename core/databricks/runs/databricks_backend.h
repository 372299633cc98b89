#pragma once

#include "core/run/backend/backend.h"
#include "core/run/backend/run_options.h"

namespace flowbench {

/// Returns the backend for `options.remote`. It checks the scenario, signs in, and deploys if requested. Blocks.
[[nodiscard]] Result<std::unique_ptr<Backend>> databricksBackend(const Bundle &bundle, const Scenario &scenario,
                                                                 const QString &runId, const RunOptions &options,
                                                                 const ProgressSink &progress,
                                                                 const std::stop_token &stop);

} // namespace flowbench
