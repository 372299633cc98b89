#pragma once

#include "core/results/record/run_record.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// The scenario with what the run gave in place of each value in `expect` that it missed. Looser rules, such as
/// `$regex`, stay as they are. It refuses a run that has failed unexpectedly, or that judges nothing.
[[nodiscard]] Result<Scenario> withAcceptedValues(Scenario scenario, const RunRecord &record);

/// Judges the record again by the scenario's `expect`. Its other failures stay.
[[nodiscard]] RunRecord judgedAgain(RunRecord record, const Scenario &before, const Scenario &after);

} // namespace flowbench
