#pragma once

#include "core/databricks/runs/value_probe.h"
#include "core/run/backend/backend.h"

namespace flowbench {

/// Creates a scenario's copy in a workspace, after the jobs, pipelines and alerts that it names, and knows their ids.
class CreatedJobs {
public:
    CreatedJobs(Backend &backend, const JobCopies &copies);

    /// Finds the faults of all that would be created, and creates nothing.
    [[nodiscard]] Result<Preparation> prepare();
    /// Creates the copy as that step needs it. Gives warnings.
    [[nodiscard]] Result<Notices> create(BackendSession &session, HelperRuns &helpers, qsizetype step);
    /// Changes the copy's settings if that step needs others than the one before it. Gives warnings.
    [[nodiscard]] Result<Notices> adjustTo(BackendSession &session, qsizetype step);

    [[nodiscard]] qint64 copyId() const { return m_copyId; }
    /// Of a child, set-up or teardown job.
    [[nodiscard]] qint64 idOf(const QString &job) const;
    [[nodiscard]] const ValueProbe &probe() const { return m_probe; }

private:
    /// What has to exist before the copy does, each after those that it names.
    [[nodiscard]] QList<Resource> prerequisites() const;
    [[nodiscard]] Resource copyFor(qsizetype step) const;
    /// With the ids and paths that it has in the workspace.
    [[nodiscard]] Result<Resource> resolved(const Resource &resource, Notices &warnings) const;

    Backend &m_backend;
    const JobCopies &m_copies;
    ValueProbe m_probe;
    Deployment m_deployment;
    ResourceIds m_ids; ///< Of all but the copy itself.
    qint64 m_copyId = 0;
};

} // namespace flowbench
