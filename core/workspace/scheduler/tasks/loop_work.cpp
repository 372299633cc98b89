#include "core/workspace/scheduler/tasks/loop_work.h"

#include "core/model/jobs/loop_inputs.h"
#include "core/workspace/scheduler/task_attempts.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {

void LoopWork::start()
{
    const QJsonObject settings = m_run.resolvedTask()->kindSettings();
    const QString inputs = settings[u"inputs"].toString();
    const Result<QStringList> items = loopItems(inputs);
    if (!items) {
        m_run.refuse(u"INVALID_RUN_CONFIGURATION"_s,
                     items.error().message + u' ' + Tr::tr("It is: %1").arg(inputs.left(200)));
        return;
    }
    m_concurrency = std::max(1, settings[u"concurrency"].toInt());
    for (const QString &item : *items) {
        m_iterations.append(new TaskAttempts(m_run.jobRun(), m_run, *m_run.task().body, item));
        QObject::connect(m_iterations.last(), &TaskAttempts::ended, &m_run, [this] {
            ++m_endedCount;
            advance();
        });
    }
    advance();
}

void LoopWork::advance()
{
    if (hasEnded(m_run.state()))
        return;
    while (m_next < m_iterations.size() && m_next - m_endedCount < m_concurrency) {
        const qsizetype index = m_next++;
        TaskAttempts *iteration = m_iterations[index];
        if (iteration->latest().results().detail.input == m_run.results().succeededItems.value(index))
            iteration->reuse({});
        else if (m_run.task().body->disabled)
            iteration->abandon({State::Disabled, u"This task is disabled."_s});
        else
            iteration->begin();
    }
    if (m_endedCount < m_iterations.size())
        return;
    const auto failed = [](const TaskAttempts *iteration) { return countsAsFailure(iteration->latest().state()); };
    if (std::any_of(m_iterations.begin(), m_iterations.end(), failed))
        m_run.finish({State::Failed, u"An error occurred during execution of task For each: Some iterations failed"_s});
    else
        m_run.finish({State::Success});
}

void LoopWork::stop(const StateDetails &ending)
{
    QStringList succeeded;
    for (TaskAttempts *iteration : std::as_const(m_iterations)) {
        iteration->stopWith(ending);
        const TaskRun &last = iteration->latest();
        succeeded.append(last.state() == State::Success ? *last.results().detail.input : QString());
    }
    if (!m_iterations.isEmpty())
        m_run.setSucceededItems(succeeded);
}

} // namespace flowbench
