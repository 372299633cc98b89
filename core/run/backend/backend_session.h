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
    std::function<void(const RunRecord &record)> onRecord; ///< Called after each change except the last.
    LocalRunOptions local;
    /// The tasks to repair. If set, the run starts with all tasks already ended, and only its repair executes.
    QStringList repaired;
    TextMap repairParameters;
    QSet<QString> helperTasks; ///< The cells of these tasks are never shown, so they are not fetched.
    bool needsCells = false;   ///< The verdict depends on what notebooks have printed.
};

/// Creates and runs the jobs of one scenario in a workspace. Blocks.
class BackendSession {
public:
    explicit BackendSession(std::stop_token stop) : m_stop(std::move(stop)) {}
    virtual ~BackendSession() = default;
    Q_DISABLE_COPY_MOVE(BackendSession)

    [[nodiscard]] virtual Result<> add(const SandboxAddition &addition) = 0;
    /// Creates a job, pipeline or alert, and returns its id.
    [[nodiscard]] Result<QString> create(const Resource &resource);
    [[nodiscard]] Result<qint64> createJob(const QString &key, const QJsonObject &settings);
    [[nodiscard]] virtual Result<> resetJob(qint64 jobId, const QJsonObject &settings) = 0;
    /// Returns the warehouse for the SQL that Flowbench itself runs.
    [[nodiscard]] virtual Result<QString> warehouseId() = 0;
    /// Starts a run and waits for its end. A stop request cancels it, or returns `Cancelled` if it has not started.
    [[nodiscard]] Result<RunRecord> run(const RunStart &request);

    /// Registers the bundle key of an existing job, so that the records of its runs can name it.
    void nameJob(qint64 jobId, const QString &key) { m_jobKeys.insert(jobId, key); }

protected:
    [[nodiscard]] const std::stop_token &stopToken() const { return m_stop; }
    [[nodiscard]] const QHash<qint64, QString> &jobKeys() const { return m_jobKeys; }

private:
    [[nodiscard]] virtual Result<QString> createResource(const Resource &resource) = 0;
    [[nodiscard]] virtual Result<qint64> start(const RunStart &request) = 0;
    /// This client must keep working after a stop request, in order to cancel the run and wait for its end.
    [[nodiscard]] virtual RestClient &runClient() = 0;
    [[nodiscard]] virtual std::unique_ptr<RunCollector> collectorFor(qint64 runId, const RunStart &request) = 0;

    std::stop_token m_stop;
    QHash<qint64, QString> m_jobKeys;
};

} // namespace flowbench
