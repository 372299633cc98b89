#pragma once

#include "core/model/scenario/proposals.h"
#include "core/results/exports/test_result.h"
#include "core/run/runner/runner.h"

namespace flowbench {

/// Runs the scenario once more, as the test would, to see what of `first` stays the same. Blocks.
[[nodiscard]] Result<QList<Proposal>> proposeTest(const Runnable &subject, const RunRecord &first,
                                                  const RunListener &listener, const std::stop_token &stop);

} // namespace flowbench
