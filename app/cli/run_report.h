#pragma once

#include "arguments.h"
#include "core/results/exports/run_text.h"
#include "core/run/runner/runner.h"

namespace flowbench::cli {

enum class Detail {
    Preparation, ///< Only builds and downloads.
    Tasks,       ///< Also each change of a task's state.
};

/// Prints progress on stderr.
[[nodiscard]] RunListener progressPrinter(Detail detail);

[[nodiscard]] Exit exitFor(const RunRecord &record);

} // namespace flowbench::cli
