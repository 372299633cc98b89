#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/wire_json.h"
#include "core/workspace/scheduler/run.h"

namespace flowbench {

class JobRun;
class TaskRun;

/// A task or a loop iteration: one attempt after another, until its retry policy is satisfied.
class TaskAttempts : public QObject {
    Q_OBJECT

public:
    /// `outer` is the job run or the loop's attempt. `input` is an iteration's item.
    TaskAttempts(JobRun &jobRun, Run &outer, Task task, std::optional<QString> input = {});

    void begin();
    /// Ends the task with its result from an earlier run, without running it.
    void reuse(const EarlierTask &earlier);
    /// Adds an attempt to a finished task for a repair, with these settings and a fresh retry count.
    void reopen(const Task &task);
    /// Ends the task with no further attempt.
    void abandon(const StateDetails &ending);
    /// Ends the task because the enclosing run has ended with the given status.
    void stopWith(const StateDetails &outerEnding);

    [[nodiscard]] bool hasBegun() const { return m_begun; }
    [[nodiscard]] const QList<TaskRun *> &attempts() const { return m_attempts; }
    [[nodiscard]] const TaskRun &latest() const { return *m_attempts.last(); }

signals:
    /// Emitted from the event loop after the last attempt.
    void ended();

private:
    friend class StoredRun;

    void addAttempt();
    void attemptEnded();

    JobRun &m_jobRun;
    Run &m_outer;
    Task m_task;
    std::optional<QString> m_input;
    QList<TaskRun *> m_attempts;
    qsizetype m_attemptsBeforeRepair = 0;
    bool m_begun = false;
    bool m_abandoned = false;
};

} // namespace flowbench
