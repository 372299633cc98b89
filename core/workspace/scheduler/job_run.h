#pragma once

#include "core/jobs/reference_values.h"
#include "core/workspace/scheduler/run.h"
#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {

class TaskAttempts;
class TaskRun;

/// Starts each task when those above it have ended, and judges the whole.
class JobRun : public Run {
    Q_OBJECT

public:
    JobRun(Scheduler &scheduler, StoredJob stored, const RunRequest &request);

    /// Leaves the queue. Does nothing a second time.
    void admit();

    [[nodiscard]] const StoredJob &stored() const { return m_stored; }
    [[nodiscard]] const TextMap &overriddenParameters() const { return m_overrides; }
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
    void begin();
    void consider(const Task &task);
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
};

} // namespace flowbench
