#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario_spec.h"
#include "core/results/record/run_record.h"

namespace flowbench {

// The scenario's `accept`: the doubts that do not keep a run from passing.

[[nodiscard]] bool accepts(const ScenarioSpec &spec, const Notice &doubt);
/// Adds that doubt, by code and subject.
void accept(Scenario &scenario, const Notice &doubt);

/// A failure for each doubt that it does not accept.
[[nodiscard]] QList<Mismatch> unacceptedDoubts(const ScenarioSpec &spec, const Notices &notices);

struct BundleFaults {
    Diagnostics blocking; ///< They stop the run. One that could be accepted says how.
    Notices accepted;
};

/// A bundle's errors, as they bear on one scenario. One in a resource that the run does not use can be accepted.
/// It reads the files that have errors.
[[nodiscard]] BundleFaults bundleFaultsFor(const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench
