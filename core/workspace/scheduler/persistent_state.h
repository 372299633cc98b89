#pragma once

#include "core/workspace/scheduler/scheduler.h"

#include <QTimer>

namespace flowbench {

class StateStore;

/// What `runs/list` filters and sorts by.
struct RunEntry {
    qint64 id = 0;
    qint64 jobId = 0;
    QString type;
    qint64 startMs = 0;
    qint64 endMs = 0; ///< 0 while the run is active.
};

/// Saves the persistent sandbox's jobs, pipelines and runs across restarts. Runs are loaded on demand.
class PersistentState : public QObject {
    Q_OBJECT

public:
    PersistentState(Scheduler &scheduler, StateStore &store, Sandbox persistent);
    ~PersistentState() override;

    /// Returns the sandbox's job runs, whether loaded or only stored, in no particular order.
    [[nodiscard]] QList<RunEntry> runsOf(const Sandbox &sandbox) const;
    /// Deletes the run from memory and from the store. Fails if it is active or a Run Job task started it.
    [[nodiscard]] Result<> deleteRun(JobRun &run);

    /// Returns the run that an idempotency token started for this job, or 0 if none. Submitted runs use job id 0.
    [[nodiscard]] qint64 runForToken(qint64 jobId, const QString &token) const;
    void noteToken(qint64 jobId, const QString &token, qint64 runId);

private:
    void keepJob(qint64 id);
    void keepPipeline(const QString &id);
    void watch(JobRun &top);
    void keepRun(const JobRun &top);
    void keepChangedRuns();
    [[nodiscard]] Result<> forgetRun(qint64 topId);
    void loadRun(qint64 id);
    void unloadOldRuns();
    void dropExpiredRuns();

    Scheduler &m_scheduler;
    StateStore &m_store;
    Sandbox m_persistent;
    QList<QPointer<JobRun>> m_loaded; ///< Oldest first.
    QSet<qint64> m_changed;
    QTimer m_timer;
};

} // namespace flowbench
