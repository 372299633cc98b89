#pragma once

#include "core/databricks/remote/remote_options.h"
#include "core/results/history/run_diff.h"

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

} // namespace flowbench
