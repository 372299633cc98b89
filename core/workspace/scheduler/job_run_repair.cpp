#include "core/workspace/scheduler/job_run.h"

#include "core/model/jobs/selection.h"
#include "core/workspace/scheduler/task_attempts.h"
#include "core/workspace/scheduler/task_run.h"

#include <QDateTime>

namespace flowbench {

Result<QSet<QString>> JobRun::tasksToRepair(const Job &job, const RepairRequest &request) const
{
    if (!hasEnded(state()))
        return badInput(u"Run %1 is still active, and only a run that has ended can be repaired."_s.arg(id()));
    if (request.latestRepairId != m_round.repairId) {
        return badInput(request.latestRepairId == 0
                            ? u"The latest repair ID needs to be provided."_s
                            : u"%1 is not the latest repair ID of this run."_s.arg(request.latestRepairId));
    }
    if (request.allFailed == !request.tasks.isEmpty())
        return badInput(u"Exactly one of rerun_tasks and rerun_all_failed_tasks must be set."_s);
    for (const QString &key : request.tasks) {
        if (!job.taskForKey(key))
            return badInput(u"The job has no task '%1' to repair."_s.arg(key));
    }
    const QSet<QString> keys = repairedTasks(job, request.tasks, request.withDependents, [this](const QString &key) {
        return latestAttempt(key) ? std::optional(latestAttempt(key)->state()) : std::nullopt;
    });
    if (keys.isEmpty())
        return badInput(u"The run has no failed task to repair."_s);
    return keys;
}

Result<qint64> JobRun::repair(const Job &job, const RepairRequest &request)
{
    const QSet<QString> keys = TRY(tasksToRepair(job, request));
    m_endedRounds = rounds();
    m_round = {scheduler().unusedId(), QDateTime::currentMSecsSinceEpoch()};
    m_stored.job = job;
    m_repairParameters = request.jobParameters;
    for (const QString &name : request.legacyParameters.keys())
        m_legacyParameters.insert(name, request.legacyParameters[name]);
    m_unselected -= keys;
    m_admittedKeys.clear();
    m_endedKeys.clear();
    for (const Task &task : m_stored.job.tasks()) {
        if (!m_tasks.contains(task.key))
            addTask(task);
        else if (keys.contains(task.key))
            m_tasks[task.key]->reopen(task);
        else
            m_endedKeys.insert(task.key);
    }
    reopen();
    return m_round.repairId;
}

QList<RunRound> JobRun::rounds() const
{
    RunRound present{m_round.repairId,
                     m_endedRounds.isEmpty() ? startMs() : m_round.startMs,
                     {},
                     endMs(),
                     {state(), message(), terminationCode()}};
    qsizetype earlierCount = 0;
    for (const RunRound &round : m_endedRounds)
        earlierCount += round.taskRunIds.size();
    for (const TaskRun *attempt : taskRuns().mid(earlierCount))
        present.taskRunIds.append(attempt->id());
    return m_endedRounds + QList{present};
}

} // namespace flowbench
