#pragma once

#include "arguments.h"
#include "core/databricks/preflight/review.h"
#include "core/results/exports/test_result.h"

namespace flowbench::cli {

/// Returns nullopt without `--profile`. Else prints what the runs can touch, and on a terminal confirms production.
[[nodiscard]] std::optional<RemoteOptions> remoteOptionsFor(const Arguments &arguments,
                                                            const QList<Runnable> &subjects);

/// Reviews a run on Databricks, including the deploy that precedes it unless `--no-deploy` is set. Blocks.
[[nodiscard]] Review reviewFor(const Arguments &arguments, const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench::cli
