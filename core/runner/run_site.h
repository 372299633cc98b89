#pragma once

#include "core/client/local_workspace.h"
#include "core/deploy/deployment.h"
#include "core/jobs/run_record.h"
#include "core/jobs/wire_json.h"

#include <QJsonObject>

namespace flowbench {

/// Where a scenario's jobs and data are.
struct SiteAddress {
    Endpoint endpoint;
    QString sandbox;
    QHash<qint64, QString> jobKeys; ///< Of the jobs created there.
};

struct RunOrder {
    qint64 jobId = 0;
    TextMap parameters;
    QStringList only;
    double stopAfterSeconds = 0;                           ///< Counted while a task runs; 0 for no limit.
    std::function<void(const RunRecord &record)> onRecord; ///< After each change but the last.
    LocalRunOptions local;
    /// With these, the run is one whose tasks all ended earlier, and what counts is its repair.
    QStringList repaired;
    TextMap repairParameters;
};

/// Creates and runs jobs in one sandbox of the local workspace. Blocks.
class RunSite {
public:
    RunSite(SiteAddress address, std::stop_token stop);

    [[nodiscard]] const SiteAddress &address() const { return m_address; }
    [[nodiscard]] LocalWorkspace &workspace() { return m_workspace; }

    [[nodiscard]] Result<> add(const SandboxAddition &addition);
    [[nodiscard]] Result<qint64> createJob(const QString &key, const QJsonObject &settings);
    /// Gives the id of a job, pipeline or alert.
    [[nodiscard]] Result<QString> create(const Resource &resource);
    /// Waits for the run to end. A stop request cancels it; before it has begun, that gives `Cancelled`.
    [[nodiscard]] Result<RunRecord> run(const RunOrder &order);

private:
    [[nodiscard]] Result<qint64> start(const RunOrder &order);

    SiteAddress m_address;
    LocalWorkspace m_workspace;
    std::stop_token m_stop;
};

} // namespace flowbench
