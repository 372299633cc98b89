#include "core/workspace/scheduler/task_attempts.h"

#include "core/model/jobs/run_rules.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {

TaskAttempts::TaskAttempts(JobRun &jobRun, Run &outer, Task task, std::optional<QString> input)
    : QObject(&outer), m_jobRun(jobRun), m_outer(outer), m_task(std::move(task)), m_input(std::move(input))
{
    addAttempt();
}

void TaskAttempts::begin()
{
    m_begun = true;
    m_attempts.last()->begin();
}

void TaskAttempts::reuse(const EarlierTask &earlier)
{
    m_begun = true;
    m_attempts.last()->reuse(earlier);
}

void TaskAttempts::reopen(const Task &task)
{
    const TaskRun &last = latest();
    m_task = task;
    m_begun = m_abandoned = false;
    m_attemptsBeforeRepair = m_attempts.size();
    addAttempt();
    if (last.state() != State::Success)
        m_attempts.last()->setSucceededItems(last.results().succeededItems);
}

void TaskAttempts::abandon(const StateDetails &ending)
{
    m_begun = true;
    m_abandoned = true;
    m_attempts.last()->finish(ending);
}

void TaskAttempts::stopWith(const StateDetails &outerEnding)
{
    if (m_begun || outerEnding.state == State::Skipped)
        abandon(outerEnding);
    else
        abandon({State::UpstreamCanceled, u"The run ended before this task started."_s});
}

void TaskAttempts::addAttempt()
{
    auto *attempt = new TaskRun(m_jobRun, m_outer, m_task, m_input, m_attempts.isEmpty() ? nullptr : m_attempts.last());
    m_attempts.append(attempt);
    connect(attempt, &Run::ended, this, &TaskAttempts::attemptEnded, Qt::QueuedConnection);
}

void TaskAttempts::attemptEnded()
{
    const TaskRun &last = latest();
    // A repair added a new attempt before the queued signal of the previous attempt's end arrived.
    if (!hasEnded(last.state()))
        return;
    m_begun = true;
    if (m_abandoned || last.results().retryIsPointless
        || !shouldRetry(m_task, last.state(), m_attempts.size() - m_attemptsBeforeRepair)) {
        emit ended();
        return;
    }
    // The interval counts from the start of the attempt that failed.
    const qint64 due = last.startMs() + m_task.settings.value(u"min_retry_interval_millis").toInteger();
    const qint64 wait = std::clamp<qint64>(due - QDateTime::currentMSecsSinceEpoch(), 0, INT_MAX);
    addAttempt();
    TaskRun *next = m_attempts.last();
    if (wait > 0)
        next->setProgress(State::Waiting, Tr::tr("Waiting %1 s for the retry").arg((wait + 999) / 1000));
    QTimer::singleShot(std::chrono::milliseconds(wait), Qt::PreciseTimer, next, &TaskRun::begin);
}

} // namespace flowbench
