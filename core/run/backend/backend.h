#pragma once

#include "core/run/backend/helper_runs.h"
#include "core/run/backend/job_copies.h"
#include "core/run/backend/run_origin.h"

namespace flowbench {

/// The files, libraries and resource ids that a scenario's jobs will have in the workspace.
struct Preparation {
    Deployment deployment;
    BundleCode code; ///< Empty when it is not known what the workspace runs.
    ResourceIds ids; ///< Ids of the resources that already exist in the workspace.
    Notices notices;
};

/// Hides how running a scenario differs locally and on Databricks. The methods block, and are called in this order.
class Backend {
public:
    Backend() = default;
    virtual ~Backend() = default;
    Q_DISABLE_COPY_MOVE(Backend)

    /// The bundle and the scenario, as adapted to this workspace.
    [[nodiscard]] virtual const Bundle &bundle() const = 0;
    [[nodiscard]] virtual const Scenario &scenario() const = 0;
    /// Writes into `record` which workspace it ran on and, on Databricks, its scratch schema.
    virtual void setWorkspaceFields(RunRecord &record) const = 0;

    [[nodiscard]] virtual Result<JobCopies> copies() = 0;
    /// Validates `resources` without creating anything.
    [[nodiscard]] virtual Result<Preparation> prepare(const QList<Resource> &resources) = 0;
    /// Whether the run uses the deployed resource instead of a copy of it.
    [[nodiscard]] virtual bool usesDeployed(const Resource &resource) const = 0;
    /// `snapshotFolder` is empty when the run's data is not to be kept. The scenario's clock starts `elapsedMs` after
    /// its `now`, so that it is never behind the work of reused tasks.
    [[nodiscard]] virtual Result<BackendSession *> open(const QString &snapshotFolder, qint64 elapsedMs) = 0;

    /// Takes a snapshot of the data at the end of a step, if the backend supports snapshots.
    [[nodiscard]] virtual Result<> endStep(qsizetype index) = 0;
    /// Fills in the record's `tables`.
    [[nodiscard]] virtual Result<> describe(const RunStep &step, RunRecord &record) = 0;
    /// Fills in the record's `queries`. A query that fails is added to the record's failures.
    [[nodiscard]] virtual Result<> query(HelperRuns &helpers, const TextMap &queries, RunRecord &record) = 0;

    /// Acts on the verdict, before the record is saved. Returns a message for each thing left in the workspace.
    [[nodiscard]] virtual QStringList conclude(const RunRecord &record) = 0;
    /// Cancels what still runs and cleans up, with or without a verdict. Returns messages as conclude() does.
    [[nodiscard]] virtual QStringList close() = 0;
};

} // namespace flowbench
