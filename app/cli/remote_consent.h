#pragma once

#include "arguments.h"
#include "core/results/exports/test_result.h"
#include "core/databricks/preflight/review.h"

namespace flowbench::cli {

/// Nothing without `--profile`. With it, prints what the runs can touch and, on a terminal, asks before production.
[[nodiscard]] std::optional<RemoteOptions> remoteOptionsFor(const Arguments &arguments,
                                                            const QList<Runnable> &subjects);

/// With the deploy that those arguments lead to. Blocks.
[[nodiscard]] Review reviewFor(const Arguments &arguments, const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench::cli
