#pragma once

#include "core/common/base/process.h"
#include "core/results/history/run_diff.h"

namespace flowbench {

/// Compares two kept runs, with Spark for the rows of their tables. Without `after`, it compares the tables that the
/// first two steps of `before` left. Blocks.
[[nodiscard]] Result<RunDiff> compareRuns(const QString &before, const QString &after, const DiffOptions &options,
                                          const ProgressSink &progress, const std::stop_token &stop);

/// Compares the data that the first two steps of a run left, which need not be in the history yet. Blocks.
[[nodiscard]] Result<RunDiff> compareSteps(const RunRecord &record, const DiffOptions &options,
                                           const ProgressSink &progress, const std::stop_token &stop);

} // namespace flowbench
