#pragma once

#include "core/bundle/bundle.h"
#include "core/jobs/run_record.h"
#include "core/scenario/scenario.h"

#include <stop_token>

namespace flowbench {

struct KeptData;

/// Called on the thread that runs the scenario.
struct RunListener {
    std::function<void(const QString &line)> onActivity;   ///< Work around the runs: building, seeding, querying.
    std::function<void(const RunRecord &record)> onRecord; ///< After each change, a few times a second at most.
    /// When set, the data of a scenario without `teardown` lives for as long as what this is given.
    std::function<void(std::shared_ptr<const KeptData> data)> onDataKept;
};

/// Deploys, creates the copy, runs each step, collects and judges the record, keeps it, and cleans up. Blocks.
/// `bundle` must be loaded with the scenario's target and variables. A stop request cancels the run, whose record is
/// then returned; before the run has begun it gives `Cancelled`. A run that did not pass is no error.
/// When the scenario only adds steps to the one that left `earlier`, and no file has changed, only those steps run.
[[nodiscard]] Result<RunRecord> runScenario(const Bundle &bundle, const Scenario &scenario, const RunListener &listener,
                                            const std::stop_token &stop, const KeptData *earlier = nullptr);

/// Runs SQL in a finished scenario's sandbox, and gives the last result. Blocks.
[[nodiscard]] Result<RowSet> queryKeptData(const KeptData &data, const Bundle &bundle, const QString &sql,
                                           const std::stop_token &stop);

/// Starts the local workspace and, of what is already installed, what the bundle's first run will need. Blocks briefly.
[[nodiscard]] Result<> warmUpFor(const Bundle &bundle);

/// Never starts the local workspace: without one the engine is `Stopped`. Blocks briefly.
[[nodiscard]] EngineStatus localEngineStatus();

} // namespace flowbench
