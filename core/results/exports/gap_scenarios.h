#pragma once

#include "core/results/exports/test_result.h"

namespace flowbench {

struct GapScenarios {
    QStringList files;       ///< Absolute.
    QList<Goal> unreachable; ///< No forced condition or failing stub leads to these.
};

/// Writes scenarios into the bundles' usual folders that, by their forecasts, reach what the `tests` do not. Each has
/// the data and parameters of a test of its job that passed. No file is replaced. Blocks.
[[nodiscard]] Result<GapScenarios> writeGapScenarios(const QList<TestResult> &tests);

} // namespace flowbench
