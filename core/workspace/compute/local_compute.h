#pragma once

#include "core/workspace/compute/compute.h"
#include "core/workspace/compute/engine_install.h"

namespace flowbench {

/// Runs tasks in Python processes on this machine, and their queries on a local Spark. `stateFolder` is its alone.
[[nodiscard]] std::unique_ptr<Compute> createLocalCompute(const QString &stateFolder);

/// Installs the plain task environment and the engine, where they are missing. Blocks.
[[nodiscard]] Result<> prepareCompute(const ProgressSink &progress, const std::stop_token &stop);

} // namespace flowbench
