#pragma once

#include "core/run/client/run_collector.h"

namespace flowbench {

/// Collects a run of the local workspace. The workspace reports which attempts have changed, and all their missing
/// parts are fetched at once.
class ChangeFollower : public RunCollector {
public:
    ChangeFollower(RestClient &rest, qint64 runId, const FetchOptions &options) : RunCollector(rest, runId, options) {}

    Result<> waitForChange(const std::stop_token &stop) override;
    Result<RunRecord> collect() override;

private:
    /// What has been fetched for an attempt since it last changed.
    struct Fetched {
        State state = State::Waiting;
        QList<std::optional<AttemptReader::Part>> parts;
    };

    [[nodiscard]] Result<> readListing(qint64 runId, bool isJobRun);
    [[nodiscard]] Result<> perform(const PendingFetch &fetch);

    QHash<qint64, Fetched> m_fetched;
    qint64 m_revision = 0;
    qint64 m_collectingMs = 0; ///< The last collect()'s duration. Slow reads are spaced out to leave CPU for tasks.
    Notices m_notices;
    QString m_machineFault;
};

} // namespace flowbench
