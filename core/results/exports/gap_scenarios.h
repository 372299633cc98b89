#pragma once

#include "core/results/exports/test_result.h"

namespace flowbench {

struct GapScenarios {
    QStringList files;       ///< The absolute paths of the new scenario files.
    QList<Goal> unreachable; ///< No forced condition or failing stub leads to these.
};

/// Writes scenarios that are forecast to reach what `tests` do not, into each bundle's default scenario folder. Each
/// copies the data and parameters of a passing test of its job. No file is overwritten. Blocks.
[[nodiscard]] Result<GapScenarios> writeGapScenarios(const QList<TestResult> &tests);

} // namespace flowbench
