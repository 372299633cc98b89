#pragma once

#include "core/model/jobs/reference_values.h"
#include "core/workspace/scheduler/run.h"
#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {

class TaskAttempts;
class TaskRun;

/// The original run, or one repair of it.
struct RunRound {
    qint64 repairId = 0; ///< 0 for the original.
    qint64 startMs = 0;
    QList<qint64> taskRunIds;
    qint64 endMs = 0;
    Ending ending;
};

/// Starts each task when those above it have ended, and judges the whole.
class JobRun : public Run {
    Q_OBJECT

public:
    JobRun(Scheduler &scheduler, StoredJob stored, const RunRequest &request);

    /// Leaves the queue. Does nothing a second time.
    void admit();
    /// Makes a run that has ended wait again, with the job as it is now. Gives the id of the repair.
    [[nodiscard]] Result<qint64> repair(const Job &job, const RepairRequest &request);

    [[nodiscard]] const StoredJob &stored() const { return m_stored; }
    [[nodiscard]] const TextMap &overriddenParameters() const { return m_overrides; }
    /// With those of the latest repair.
    [[nodiscard]] const QJsonObject &legacyParameters() const { return m_legacyParameters; }
    /// Its `run_type`.
    [[nodiscard]] QString type() const { return m_stored.isSubmitted ? u"SUBMIT_RUN"_s : u"JOB_RUN"_s; }
    /// Earlier than its start when it was queued.
    [[nodiscard]] qint64 createdMs() const { return m_createdMs; }
    /// Its `start_time`, which a queued run has too.
    [[nodiscard]] qint64 shownStartMs() const { return startMs() != 0 ? startMs() : m_createdMs; }
    /// Itself, or a child that is being repaired.
    [[nodiscard]] bool hasActiveRuns() const;
    /// Its own, or else its job's. It changes nothing here.
    [[nodiscard]] QString performanceTarget() const;
    [[nodiscard]] const RunTrigger &trigger() const { return m_trigger; }
    [[nodiscard]] const LocalRunOptions &localOptions() const { return m_local; }
    /// The id that its tasks are told: that of the run which it goes on from, if any.
    [[nodiscard]] qint64 referencedId() const { return m_local.earlierRunId != 0 ? m_local.earlierRunId : id(); }
    /// Oldest first, with the present one.
    [[nodiscard]] QList<RunRound> rounds() const;
    /// 0 for a run that no Run Job task started.
    [[nodiscard]] int nestingDepth() const;
    [[nodiscard]] QList<TaskRun *> taskRuns() const;
    /// Null for an unknown key.
    [[nodiscard]] const TaskRun *latestAttempt(const QString &taskKey) const;

    /// What references can see of this run, with job parameters still unresolved.
    [[nodiscard]] ReferenceScope scope() const;
    /// The job parameters with their references resolved in `scope`. One without a value there stays as written and
    /// is named in `unresolved`, with the reason.
    [[nodiscard]] TextMap resolvedParameters(const ReferenceScope &scope, TextMap *unresolved = nullptr) const;

private:
    friend class StoredRun;

    void begin();
    void consider(const Task &task);
    void addTask(const Task &task);
    [[nodiscard]] Result<QSet<QString>> tasksToRepair(const Job &job, const RepairRequest &request) const;
    /// `then` is not called once the run, or this repair of it, has ended.
    void afterSnapshot(Snapshot::Moment moment, const QString &key, const std::function<void()> &then);
    [[nodiscard]] bool isSettled(const QString &key) const;
    void taskEnded(const QString &key);
    [[nodiscard]] Ending verdict() const;
    void stopWork(const Ending &ending) override;

    StoredJob m_stored;
    TextMap m_overrides;
    QStringList m_only;
    QSet<QString> m_unselected;
    QHash<QString, TaskAttempts *> m_tasks;
    QSet<QString> m_endedKeys;
    QSet<QString> m_admittedKeys; ///< Started, or waiting for their snapshot.
    LocalRunOptions m_local;
    RunTrigger m_trigger;
    QJsonObject m_legacyParameters;
    qint64 m_createdMs;
    QString m_performanceTarget;
    QList<RunRound> m_endedRounds;
    RunRound m_round;
    TextMap m_repairParameters;
};

} // namespace flowbench
