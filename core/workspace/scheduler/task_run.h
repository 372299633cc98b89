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
    QJsonArray dbtChanges; ///< Each node as it started and as it ended.
    std::optional<bool> outcome;
    qint64 childRunId = 0;
    QStringList succeededItems;    ///< As in EarlierTask.
    bool retryIsPointless = false; ///< It failed before its code ran, and would again.
};

/// One attempt of a task or of a loop iteration.
class TaskRun : public Run {
    Q_OBJECT

public:
    TaskRun(JobRun &jobRun, Run &outer, Task task, const std::optional<QString> &input, const TaskRun *previous);
    ~TaskRun() override;

    /// Does nothing to an attempt that has ended.
    void begin();
    /// Fails it for a reason outside its code. `code` is the termination code.
    void refuse(const QString &code, const QString &message);
    /// Ends it as one that ran earlier did.
    void reuse(const EarlierTask &earlier);
    /// For the first attempt of a repair: these iterations need not run again.
    void spare(const QStringList &succeededItems) { m_results.succeededItems = succeededItems; }

    [[nodiscard]] JobRun &jobRun() const { return m_jobRun; }
    [[nodiscard]] const Task &task() const { return m_task; }
    /// With references resolved and job parameters pushed down. Nothing before it begins.
    [[nodiscard]] const std::optional<Task> &resolvedTask() const { return m_resolvedTask; }
    [[nodiscard]] int attemptNumber() const { return m_attemptNumber; }
    [[nodiscard]] qint64 firstAttemptId() const { return m_firstAttemptId; }
    [[nodiscard]] const TaskWork *work() const { return m_work.get(); }
    [[nodiscard]] TaskFacts facts() const;

    [[nodiscard]] const AttemptResults &results() const { return m_results; }
    /// For a change, which it announces.
    [[nodiscard]] AttemptResults &editResults();

private:
    friend class StoredRun;

    [[nodiscard]] Result<Task> resolve() const;
    void stopWork(const Ending &ending) override;

    JobRun &m_jobRun;
    Task m_task;
    int m_attemptNumber;
    int m_attemptsPassedOver = 0; ///< Before a repair.
    qint64 m_firstAttemptId;
    std::optional<Task> m_resolvedTask;
    AttemptResults m_results;
    std::unique_ptr<TaskWork> m_work;
};

} // namespace flowbench
