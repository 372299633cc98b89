#pragma once

#include "core/run/backend/job_copies.h"
#include "core/run/backend/run_options.h"

namespace flowbench {

/// Refuses a scenario that is not portable, and a production target, a deploy or a stale read that the user has not
/// accepted.
[[nodiscard]] Result<> requireConsent(const Bundle &bundle, const Scenario &scenario, const RemoteOptions &options,
                                      bool deploys);

/// Runs every check that needs no workspace, so that a run which cannot start neither signs in nor deploys. Blocks.
[[nodiscard]] Result<JobCopies> checkOffline(const Bundle &bundle, const Scenario &scenario, const RunOptions &options,
                                             const std::stop_token &stop);

} // namespace flowbench
