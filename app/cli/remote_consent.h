#pragma once

#include "arguments.h"
#include "core/exports/test_result.h"

namespace flowbench::cli {

/// Nothing without `--profile`. With it, prints what the runs can touch and, on a terminal, asks before production.
[[nodiscard]] std::optional<RemoteOptions> remoteOptionsFor(const Arguments &arguments,
                                                            const QList<Runnable> &subjects);

} // namespace flowbench::cli
