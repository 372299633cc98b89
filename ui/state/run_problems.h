#pragma once

#include "core/results/record/run_record.h"
#include "core/model/scenario/scenario.h"

namespace flowbench::ui {

/// The warnings of a run and its further runs, and what they missed of the scenario's expectations.
[[nodiscard]] Diagnostics runProblems(const RunRecord &record, const Scenario &scenario);

} // namespace flowbench::ui
