#pragma once

#include "core/run/runner/runner.h"

namespace flowbench {

/// Follows any run of the profile's workspace, given by its id or the address of its page, and keeps it. It only reads.
/// A stop request ends the following, not the run. `bundle` names the job, if it is that one's, and may be null.
/// Blocks.
[[nodiscard]] Result<RunRecord> attachRun(const RemoteOptions &remote, const QString &idOrUrl, const Bundle *bundle,
                                          const RunListener &listener, const std::stop_token &stop);

/// A scenario that runs the bundle's job locally with that run's parameters.
[[nodiscard]] Result<Scenario> scenarioLike(const RunRecord &attached, const Bundle &bundle);

} // namespace flowbench
