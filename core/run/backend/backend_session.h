#pragma once

#include "core/results/record/run_record.h"
#include "core/results/record/wire_json.h"
#include "core/run/client/local_workspace.h"
#include "core/run/deploy/deployment.h"

#include <QJsonObject>

namespace flowbench {

class RunCollector;

struct RunStart {
    qint64 jobId = 0;
    TextMap parameters;
    QStringList only;
    double stopAfterSeconds = 0;                           ///< Counted while a task runs; 0 for no limit.
    std::function<void(const RunRecord &record)> onRecord; ///< After each change but the last.
    LocalRunOptions local;
    /// With these, the run is one whose tasks all ended earlier, and what counts is its repair.
    QStringList repaired;
    TextMap repairParameters;
    QSet<QString> helperTasks; ///< Nobody sees their cells, so Databricks is not asked for them.
    bool needsCells = false;   ///< The verdict depends on what notebooks have printed.
};

/// Creates and runs the jobs of one scenario in a workspace. Blocks.
class BackendSession {
public:
    explicit BackendSession(std::stop_token stop) : m_stop(std::move(stop)) {}
    virtual ~BackendSession() = default;
    Q_DISABLE_COPY_MOVE(BackendSession)

    [[nodiscard]] virtual Result<> add(const SandboxAddition &addition) = 0;
    /// Gives the id of a job, pipeline or alert.
    [[nodiscard]] Result<QString> create(const Resource &resource);
    [[nodiscard]] Result<qint64> createJob(const QString &key, const QJsonObject &settings);
    [[nodiscard]] virtual Result<> resetJob(qint64 jobId, const QJsonObject &settings) = 0;
    /// For the SQL that Flowbench itself runs.
    [[nodiscard]] virtual Result<QString> warehouseId() = 0;
    /// Waits for the run to end. A stop request cancels it; before it has begun, that gives `Cancelled`.
    [[nodiscard]] Result<RunRecord> run(const RunStart &order);

    /// For the records of a job that was there before.
    void nameJob(qint64 jobId, const QString &key) { m_jobKeys.insert(jobId, key); }

protected:
    [[nodiscard]] const std::stop_token &stopToken() const { return m_stop; }
    [[nodiscard]] const QHash<qint64, QString> &jobKeys() const { return m_jobKeys; }

private:
    [[nodiscard]] virtual Result<QString> createResource(const Resource &resource) = 0;
    [[nodiscard]] virtual Result<qint64> start(const RunStart &order) = 0;
    /// It still answers after a stop request, since the run has to be cancelled and seen to end.
    [[nodiscard]] virtual RestClient &runClient() = 0;
    [[nodiscard]] virtual std::unique_ptr<RunCollector> collectorFor(qint64 runId, const RunStart &order) = 0;

    std::stop_token m_stop;
    QHash<qint64, QString> m_jobKeys;
};

} // namespace flowbench
