#pragma once

#include "core/databricks/remote/remote_bundle.h"

namespace flowbench {

/// Runs `bundle deploy` of the user's Databricks CLI, after any other that this program has begun, and not at all when
/// `request.shared` knows how it ended. `variables` are the only ones that the deploy is given. Blocks.
[[nodiscard]] Result<> deployWithCli(const Connection &connection, const Bundle &bundle, const TextMap &variables,
                                     const DeployRequest &request, const std::stop_token &stop);

} // namespace flowbench
