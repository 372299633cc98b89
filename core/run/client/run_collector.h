#pragma once

#include "core/run/client/run_tree.h"

namespace flowbench {

/// Follows one job run and builds its record. Both kinds of workspace share a RunTree, and differ only in when they
/// fetch what it lacks: RunPoller for Databricks, and ChangeFollower for the local workspace.
class RunCollector {
public:
    [[nodiscard]] static std::unique_ptr<RunCollector> create(RestClient &rest, qint64 runId,
                                                              const FetchOptions &options);
    virtual ~RunCollector() = default;
    Q_DISABLE_COPY_MOVE(RunCollector)

    /// Blocks until the run may have changed.
    [[nodiscard]] virtual Result<> waitForChange(const std::stop_token &stop) = 0;
    /// Returns the run's current record, not yet checked against any expectations.
    [[nodiscard]] virtual Result<RunRecord> collect() = 0;
    /// Whether the last collect() returned an ended run, with nothing left to fetch.
    [[nodiscard]] bool isComplete() const
    {
        return m_own.isFinal && (m_tree.options().isLocal || m_tree.pendingFetches().isEmpty());
    }

protected:
    RunCollector(RestClient &rest, qint64 runId, const FetchOptions &options);

    RestClient &m_rest;
    qint64 m_runId;
    RunTree m_tree;
    RunListing &m_own; ///< The listing of the watched run itself.
};

} // namespace flowbench
