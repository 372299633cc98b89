#pragma once

#include "core/model/scenario/scenario.h"
#include "core/results/record/run_record.h"

namespace flowbench::ui {

/// Returns the warnings and the failed expectations of a run and of its further runs.
[[nodiscard]] Diagnostics runProblems(const RunRecord &record, const Scenario &scenario);

} // namespace flowbench::ui
