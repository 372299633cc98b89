#pragma once

#include "core/workspace/compute/compute.h"
#include "core/workspace/compute/engine_install.h"

namespace flowbench {

/// Runs tasks in local Python processes, and their queries on a local Spark. Nothing else may use `stateFolder`.
[[nodiscard]] std::unique_ptr<Compute> createLocalCompute(const QString &stateFolder);

/// Installs the plain task environment and the engine, where they are missing. Blocks.
[[nodiscard]] Result<> prepareCompute(const ProgressSink &progress, const std::stop_token &stop);

} // namespace flowbench
