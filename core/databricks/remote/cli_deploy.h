#pragma once

#include "core/databricks/remote/remote_bundle.h"

namespace flowbench {

/// Runs `bundle deploy` with the user's Databricks CLI, after any other deploy of this process has ended. Reuses the
/// outcome in `request.shared` if there is one. The deploy gets no variables other than `variables`. Blocks.
[[nodiscard]] Result<> deployWithCli(const Connection &connection, const Bundle &bundle, const TextMap &variables,
                                     const DeployRequest &request, const std::stop_token &stop);

} // namespace flowbench
