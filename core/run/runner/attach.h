#pragma once

#include "core/run/runner/runner.h"

namespace flowbench {

/// Follows any run of the profile's workspace, given its id or page URL, and saves it in the history. It only reads: a
/// stop request ends the following, not the run. `bundle` may be null; it supplies the job's key if the job was
/// deployed from it. Blocks.
[[nodiscard]] Result<RunRecord> attachRun(const RemoteOptions &remote, const QString &idOrUrl, const Bundle *bundle,
                                          const RunListener &listener, const std::stop_token &stop);

/// A scenario that runs the bundle's job locally with that run's parameters.
[[nodiscard]] Result<Scenario> scenarioLike(const RunRecord &attached, const Bundle &bundle);

} // namespace flowbench
