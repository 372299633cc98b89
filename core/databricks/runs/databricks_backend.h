#pragma once

#include "core/run/backend/backend.h"
#include "core/run/backend/run_options.h"

namespace flowbench {

/// The workspace of `options.remote`. Refuses what must not run there, signs in, and deploys if that is wanted. Blocks.
[[nodiscard]] Result<std::unique_ptr<Backend>> databricksBackend(const Bundle &bundle, const Scenario &scenario,
                                                                 const QString &runId, const RunOptions &options,
                                                                 const ProgressSink &progress,
                                                                 const std::stop_token &stop);

} // namespace flowbench
