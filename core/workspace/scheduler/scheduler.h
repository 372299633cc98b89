#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/reference_values.h"
#include "core/results/record/wire_json.h"
#include "core/workspace/compute/compute.h"
#include "core/workspace/scheduler/sql_store.h"

#include <QPointer>

namespace flowbench {

class JobRun;
class Pipeline;
class Run;

struct StoredJob {
    qint64 id = 0;
    Job job;
    Sandbox sandbox;
    qint64 createdMs = 0;
    bool isSubmitted = false; ///< The job comes from `runs/submit`, and exists only in that run.
};

struct RunRequest {
    qint64 jobId = 0;
    TextMap jobParameters;
    std::optional<bool> queue; ///< Overrides the job's own setting.
    Run *caller = nullptr;     ///< The Run Job task that requests the run, if any.
    QStringList only;
    LocalRunOptions local;
    RunTrigger trigger;
    QJsonObject legacyParameters;
    QString performanceTarget;
};

struct RepairRequest {
    QStringList tasks;
    bool allFailed = false;
    bool withDependents = false;
    qint64 latestRepairId = 0;
    TextMap jobParameters;
    QJsonObject legacyParameters;
};

/// Owns the local workspace's jobs and runs, and the pipelines and SQL objects that their tasks refer to.
class Scheduler : public QObject {
    Q_OBJECT

public:
    explicit Scheduler(Compute &compute) : m_compute(compute) {}
    ~Scheduler() override;

    [[nodiscard]] Result<qint64> createJob(const QJsonObject &settings, const Sandbox &sandbox);
    [[nodiscard]] Result<StoredJob> jobForId(qint64 id) const;
    /// Returns the jobs of all sandboxes, in no particular order.
    [[nodiscard]] QList<StoredJob> jobs() const { return m_jobs.values(); }
    /// Runs that have started keep the old settings.
    [[nodiscard]] Result<> resetJob(qint64 id, const QJsonObject &settings);
    /// Deletes the job and cancels its runs, which stay readable.
    [[nodiscard]] Result<> deleteJob(qint64 id);

    /// Creates a run, which starts from the event loop once the job's concurrency limit allows it.
    [[nodiscard]] Result<JobRun *> startRun(const RunRequest &request);
    [[nodiscard]] Result<JobRun *> submitRun(const QJsonObject &settings, const Sandbox &sandbox);
    /// Returns the repair id.
    [[nodiscard]] Result<qint64> repairRun(JobRun &run, const RepairRequest &request);
    [[nodiscard]] Result<Run *> runForId(qint64 id) const;
    /// Returns the running and queued runs, oldest first.
    [[nodiscard]] QList<JobRun *> activeRuns() const { return m_activeRuns; }
    [[nodiscard]] QList<JobRun *> activeRunsOf(qint64 jobId) const;
    /// Returns whether a job run or a pipeline update is active.
    [[nodiscard]] bool hasActiveRuns() const;

    /// Pipelines with the same `storageKey` share checkpoints, even in a restored sandbox. The key may be empty.
    Pipeline &createPipeline(const QJsonObject &spec, const Sandbox &sandbox, const QString &storageKey);
    [[nodiscard]] QList<Pipeline *> pipelines() const;
    [[nodiscard]] Result<Pipeline *> pipelineForId(const QString &id) const;
    void removePipeline(Pipeline &pipeline);
    [[nodiscard]] SqlStore &sqlStore() { return m_sqlStore; }

    /// Cancels and forgets all that belongs to the sandbox.
    void removeSandbox(const QString &sandboxId);

    [[nodiscard]] Compute &compute() const { return m_compute; }
    [[nodiscard]] QString workspaceUrl() const { return m_workspaceUrl; }
    /// Returns the key that signs the links which open without a token.
    [[nodiscard]] QByteArray linkKey() const { return m_linkKey; }
    void setAddress(const QString &url, const QByteArray &linkKey);

    // These functions serve the code that saves jobs and runs across restarts.
    void restoreJob(const StoredJob &stored) { m_jobs.insert(stored.id, stored); }
    /// `loader` is called for an unknown id, and may bring that run into memory.
    void setRunLoader(std::function<void(qint64)> loader) { m_runLoader = std::move(loader); }
    /// Registers the run under `id` in place of its current id, and returns `id`.
    [[nodiscard]] qint64 renumberRun(Run &run, qint64 id);
    /// Deletes the run and its descendants. None of them may be active.
    void removeRun(JobRun &run);

    // These functions serve Run and its subclasses.
    [[nodiscard]] qint64 registerRun(Run *run);
    [[nodiscard]] qint64 unusedId() const;
    [[nodiscard]] qint64 nextRevision() { return ++m_revision; }

signals:
    /// Emitted when a job is created, changed or deleted.
    void jobChanged(qint64 id);
    /// Emitted when a run is created. The run may still be queued or skipped.
    void runStarted(flowbench::JobRun &run);
    void runEnded();
    /// Emitted when a pipeline is created, changed or deleted, and when one of its updates starts or ends.
    void pipelineChanged(const QString &id);

private:
    void admitRuns(const StoredJob &stored);
    void activate(JobRun &run);

    Compute &m_compute;
    QString m_workspaceUrl;
    QByteArray m_linkKey;
    std::function<void(qint64)> m_runLoader;
    SqlStore m_sqlStore;
    QHash<qint64, StoredJob> m_jobs;
    QHash<qint64, QPointer<Run>> m_runs;
    QList<JobRun *> m_activeRuns; ///< Oldest first, including queued runs.
    qint64 m_revision = 0;
};

} // namespace flowbench
