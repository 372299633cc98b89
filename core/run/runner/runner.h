#pragma once

#include "core/model/bundle/bundle.h"
#include "core/run/backend/run_options.h"
#include "core/results/record/run_record.h"
#include "core/model/scenario/scenario.h"

#include <stop_token>

namespace flowbench {

/// Called on the thread that runs the scenario.
struct RunListener {
    std::function<void(const QString &line)> onActivity;   ///< Work around the runs: building, seeding, querying.
    std::function<void(const RunRecord &record)> onRecord; ///< After each change, a few times a second at most.
    /// Before a re-run fails with a `Conflict`: the nearest tasks to start from, or none when the whole job has to run.
    std::function<void(const QStringList &tasks)> onEarlierPoint;
    std::function<void(const RunDiff &diff)> onCompared; ///< For a job that runs twice.
};

/// Deploys, creates the copy, runs each step, collects and judges the record, keeps it, and cleans up. Blocks.
/// `bundle` must be loaded with the scenario's target and variables. A stop request cancels the run, whose record is
/// then returned; before the run has begun it gives `Cancelled`. A run that did not pass is no error.
[[nodiscard]] Result<RunRecord> runScenario(const Bundle &bundle, const Scenario &scenario, const RunListener &listener,
                                            const std::stop_token &stop, const RunOptions &options = {});

/// Starts the local workspace and, of what is already installed, what the bundle's first run will need. Blocks briefly.
[[nodiscard]] Result<> warmUpFor(const Bundle &bundle);

/// Never starts the local workspace: without one the engine is `Stopped`. Blocks briefly.
[[nodiscard]] EngineStatus localEngineStatus();

} // namespace flowbench
