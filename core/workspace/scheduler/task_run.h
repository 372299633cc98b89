#pragma once

#include "core/model/jobs/reference_values.h"
#include "core/results/record/wire_json.h"
#include "core/workspace/scheduler/run.h"

namespace flowbench {

class JobRun;
class TaskWork;

/// What an attempt has produced so far.
struct AttemptResults {
    AttemptDetail detail;
    bool logsTruncated = false;
    std::optional<QString> output;
    std::optional<SqlResult> sql;
    std::optional<QString> alertState;
    QJsonArray dbtChanges; ///< One entry for each start and each end of a dbt node.
    std::optional<bool> outcome;
    qint64 childRunId = 0;
    QStringList succeededItems;    ///< A loop's items by position, as JSON text. Empty where one did not succeed.
    bool retryIsPointless = false; ///< The attempt failed before its code ran, and a retry would too.
};

/// One attempt of a task or of a loop iteration.
class TaskRun : public Run {
    Q_OBJECT

public:
    TaskRun(JobRun &jobRun, Run &outer, Task task, const std::optional<QString> &input, const TaskRun *previous);
    ~TaskRun() override;

    /// Does nothing to an attempt that has ended.
    void begin();
    /// Fails the attempt for a reason outside the task's code. `code` is the termination code.
    void refuse(const QString &code, const QString &message);
    /// Ends the attempt with the results of an earlier run, without running it.
    void reuse(const EarlierTask &earlier);
    /// Records the loop items that succeeded, so that a repair does not run their iterations again.
    void setSucceededItems(const QStringList &succeededItems) { m_results.succeededItems = succeededItems; }

    [[nodiscard]] JobRun &jobRun() const { return m_jobRun; }
    [[nodiscard]] const Task &task() const { return m_task; }
    /// Returns the task with references resolved and job parameters pushed down. Unset before begin().
    [[nodiscard]] const std::optional<Task> &resolvedTask() const { return m_resolvedTask; }
    [[nodiscard]] int attemptNumber() const { return m_attemptNumber; }
    [[nodiscard]] qint64 firstAttemptId() const { return m_firstAttemptId; }
    [[nodiscard]] const TaskWork *work() const { return m_work.get(); }
    [[nodiscard]] TaskFacts facts() const;

    [[nodiscard]] const AttemptResults &results() const { return m_results; }
    /// Returns the results for modification, and marks the run as changed.
    [[nodiscard]] AttemptResults &editResults();

private:
    friend class StoredRun;

    [[nodiscard]] Result<Task> resolve() const;
    void stopWork(const StateDetails &ending) override;

    JobRun &m_jobRun;
    Task m_task;
    int m_attemptNumber;
    int m_attemptsPassedOver = 0; ///< The earlier attempts that were skipped, and then repaired.
    qint64 m_firstAttemptId;
    std::optional<Task> m_resolvedTask;
    AttemptResults m_results;
    std::unique_ptr<TaskWork> m_work;
};

} // namespace flowbench
