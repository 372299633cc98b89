#pragma once

#include "core/run/backend/helper_runs.h"

namespace flowbench {

/// Reads the line coverage that tasks wrote to `folder`. The result has every file of the bundle's jobs and pipelines,
/// whether it ran or not. Blocks.
[[nodiscard]] Result<QMap<QString, FileLines>> measuredLines(HelperRuns &helpers, const Bundle &bundle,
                                                             const QString &folder);

} // namespace flowbench
