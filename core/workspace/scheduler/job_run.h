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
    StateDetails ending;
};

/// One run of a job. It starts each task once its upstream tasks have ended, and decides the run's result.
class JobRun : public Run {
    Q_OBJECT

public:
    JobRun(Scheduler &scheduler, StoredJob stored, const RunRequest &request);

    /// Takes the run out of the queue and starts it. Does nothing unless the run is waiting.
    void admit();
    /// Queues a finished run again, with the job's current settings. Returns the repair id.
    [[nodiscard]] Result<qint64> repair(const Job &job, const RepairRequest &request);

    [[nodiscard]] const StoredJob &stored() const { return m_stored; }
    [[nodiscard]] const TextMap &overriddenParameters() const { return m_overrides; }
    /// Returns the run's legacy parameters, including those of the latest repair.
    [[nodiscard]] const QJsonObject &legacyParameters() const { return m_legacyParameters; }
    /// Returns the `run_type` of the Jobs API.
    [[nodiscard]] QString type() const { return m_stored.isSubmitted ? u"SUBMIT_RUN"_s : u"JOB_RUN"_s; }
    /// Returns the creation time, which is earlier than startMs() if the run was queued.
    [[nodiscard]] qint64 createdMs() const { return m_createdMs; }
    /// Returns the `start_time` of the Jobs API, which is the creation time while the run is queued.
    [[nodiscard]] qint64 shownStartMs() const { return startMs() != 0 ? startMs() : m_createdMs; }
    /// Returns whether this run or one inside it, such as a child run under repair, is still active.
    [[nodiscard]] bool hasActiveRuns() const;
    /// Returns the run's performance target, or else the job's. It has no effect locally.
    [[nodiscard]] QString performanceTarget() const;
    [[nodiscard]] const RunTrigger &trigger() const { return m_trigger; }
    [[nodiscard]] const LocalRunOptions &localOptions() const { return m_local; }
    /// Returns the run id that tasks see: that of the earlier run which this one resumes, or else its own.
    [[nodiscard]] qint64 referencedId() const { return m_local.earlierRunId != 0 ? m_local.earlierRunId : id(); }
    /// Returns the original run and its repairs, oldest first, including the current one.
    [[nodiscard]] QList<RunRound> rounds() const;
    /// Returns the number of Run Job tasks that enclose this run.
    [[nodiscard]] int nestingDepth() const;
    [[nodiscard]] QList<TaskRun *> taskRuns() const;
    /// Returns null for an unknown key.
    [[nodiscard]] const TaskRun *latestAttempt(const QString &taskKey) const;

    /// Returns the values that dynamic references can use. Job parameters in it are still unresolved.
    [[nodiscard]] ReferenceScope scope() const;
    /// Returns the job parameters with their references resolved in `scope`. A parameter that cannot be resolved stays
    /// as written, and is added to `unresolved` with the reason.
    [[nodiscard]] TextMap resolvedParameters(const ReferenceScope &scope, TextMap *unresolved = nullptr) const;

private:
    friend class StoredRun;

    void begin();
    void consider(const Task &task);
    void addTask(const Task &task);
    [[nodiscard]] Result<QSet<QString>> tasksToRepair(const Job &job, const RepairRequest &request) const;
    /// Takes a snapshot if they are kept, then calls `then` unless the run or this repair has ended meanwhile.
    void afterSnapshot(Snapshot::Moment moment, const QString &key, const std::function<void()> &then);
    [[nodiscard]] bool isSettled(const QString &key) const;
    void taskEnded(const QString &key);
    [[nodiscard]] StateDetails verdict() const;
    void stopWork(const StateDetails &ending) override;

    StoredJob m_stored;
    TextMap m_overrides;
    QStringList m_only;
    QSet<QString> m_unselected;
    QHash<QString, TaskAttempts *> m_tasks;
    QSet<QString> m_endedKeys;
    QSet<QString> m_admittedKeys; ///< The tasks that have started or are waiting for their snapshot.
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
