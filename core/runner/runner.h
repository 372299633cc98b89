#pragma once

#include "core/bundle/bundle.h"
#include "core/history/run_diff.h"
#include "core/jobs/run_record.h"
#include "core/remote/remote_options.h"
#include "core/scenario/scenario.h"

#include <stop_token>

namespace flowbench {

/// How a run goes on from a kept one, which stays as it is.
struct Continuation {
    enum class Kind {
        Rerun,   ///< `tasks` and all below them run, on data without their earlier work.
        Changed, ///< Likewise from the tasks that have changed, or else from the start.
        Repair,  ///< As on the platform, on the data as it was left: `tasks` run or, without any, those that failed.
        Further, ///< The steps that the scenario has gained run or, if anything else has changed, all do.
    };

    Kind kind = Kind::Rerun;
    QString run;
    QStringList tasks;
    std::optional<qsizetype> step; ///< By default the first or, for a repair, the first that failed.
    bool withDependents = false;
};

/// Which tasks wait for a debugger before their Python runs.
struct Debugging {
    QStringList tasks;
    int port = 0;          ///< On loopback.
    bool connects = false; ///< The debugger listens there, rather than the task.
};

struct RunOptions {
    std::optional<Continuation> continuation;
    Debugging debugging;
    bool measuresLines = false;
    QStringList lineageTargets;          ///< Files and addresses, which beat those of the settings.
    bool copiesDeployed = false;         ///< Settings and files come from the workspace, not from the bundle's folder.
    std::optional<RemoteOptions> remote; ///< Without it, the run is local.
    /// The job runs a second time, in place of the scenario's further runs, and passes only if that changes no data.
    std::optional<DiffOptions> twice;
};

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
