#pragma once

#include "core/databricks/runs/value_probe.h"
#include "core/run/backend/backend.h"

namespace flowbench {

/// Creates a scenario's copy in a workspace, after the jobs, pipelines and alerts that it names, and knows their ids.
class CreatedJobs {
public:
    CreatedJobs(Backend &backend, const JobCopies &copies);

    /// Validates everything that create() would create, without creating it.
    [[nodiscard]] Result<Preparation> prepare();
    /// Creates the prerequisites, then the copy with the settings of `step`. Returns warnings.
    [[nodiscard]] Result<Notices> create(BackendSession &session, HelperRuns &helpers, qsizetype step);
    /// Updates the copy's settings if those of `step` differ from the previous step's. Returns warnings.
    [[nodiscard]] Result<Notices> adjustTo(BackendSession &session, qsizetype step);

    [[nodiscard]] qint64 copyId() const { return m_copyId; }
    /// Returns the id of a child, set-up or teardown job.
    [[nodiscard]] qint64 idOf(const QString &job) const;
    [[nodiscard]] const ValueProbe &probe() const { return m_probe; }

private:
    /// Returns the resources that must exist before the copy, in dependency order.
    [[nodiscard]] QList<Resource> prerequisites() const;
    [[nodiscard]] Resource copyFor(qsizetype step) const;
    /// Returns `resource` with its references resolved to the workspace's ids and paths.
    [[nodiscard]] Result<Resource> resolved(const Resource &resource, Notices &warnings) const;

    Backend &m_backend;
    const JobCopies &m_copies;
    ValueProbe m_probe;
    Deployment m_deployment;
    ResourceIds m_ids; ///< The ids of all resources except the copy itself.
    qint64 m_copyId = 0;
};

} // namespace flowbench
