#pragma once

#include "core/run/backend/helper_runs.h"
#include "core/run/backend/job_copies.h"
#include "core/run/backend/run_origin.h"

namespace flowbench {

/// What a workspace will have for a scenario's jobs.
struct Preparation {
    Deployment deployment;
    BundleCode code; ///< Empty when it is not known what the workspace runs.
    ResourceIds ids; ///< Of what is there already.
    Notices notices;
};

/// All that differs between running a scenario locally and on Databricks. Its calls come in this order, and block.
class Backend {
public:
    Backend() = default;
    virtual ~Backend() = default;
    Q_DISABLE_COPY_MOVE(Backend)

    /// As this workspace has them.
    [[nodiscard]] virtual const Bundle &bundle() const = 0;
    [[nodiscard]] virtual const Scenario &scenario() const = 0;
    /// Says in a record where it ran.
    virtual void sign(RunRecord &record) const = 0;

    [[nodiscard]] virtual Result<JobCopies> copies() = 0;
    /// Finds the faults of `resources`, and creates nothing.
    [[nodiscard]] virtual Result<Preparation> prepare(const QList<Resource> &resources) = 0;
    /// Whether the run uses the deployed one, and no copy.
    [[nodiscard]] virtual bool usesDeployed(const Resource &resource) const = 0;
    /// `snapshotFolder` is empty when the run's data is not to be kept. The scenario's clock starts `elapsedMs` after
    /// its `now`, so that it is never behind the work of reused tasks.
    [[nodiscard]] virtual Result<BackendSession *> open(const QString &snapshotFolder, qint64 elapsedMs) = 0;

    /// Keeps the data as a step has left it, where that can be done.
    [[nodiscard]] virtual Result<> endStep(qsizetype index) = 0;
    /// Fills in the record's `tables`.
    [[nodiscard]] virtual Result<> describe(const RunStep &step, RunRecord &record) = 0;
    /// Fills in its `queries`. One that fails is added to its failures.
    [[nodiscard]] virtual Result<> query(HelperRuns &helpers, const TextMap &queries, RunRecord &record) = 0;

    /// Acts on the verdict, before the record is kept. Gives a sentence for whatever stays in the workspace.
    [[nodiscard]] virtual QStringList conclude(const RunRecord &record) = 0;
    /// Ends what still runs and removes what is left, with or without a verdict. Gives such sentences too.
    [[nodiscard]] virtual QStringList close() = 0;
};

} // namespace flowbench
