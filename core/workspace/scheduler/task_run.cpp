#include "core/workspace/scheduler/task_run.h"

#include "core/model/jobs/parameters.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/legacy_parameters.h"
#include "core/workspace/scheduler/tasks/task_work.h"

namespace flowbench {
namespace {

/// Converts a code such as RUN_EXECUTION_ERROR to RunExecutionError.
QString camelCase(const QString &code)
{
    QString joined;
    for (const QString &word : code.split(u'_'))
        joined += word.left(1) + word.mid(1).toLower();
    return joined;
}

QString notebookPathOf(const Task &task)
{
    return task.kindSettings().value(u"notebook_path").toString();
}

} // namespace

TaskRun::TaskRun(JobRun &jobRun, Run &outer, Task task, const std::optional<QString> &input, const TaskRun *previous)
    : Run(jobRun.scheduler(), &outer), m_jobRun(jobRun), m_task(std::move(task)),
      m_attemptNumber(previous ? previous->m_attemptNumber + 1 : 0),
      m_firstAttemptId(previous ? previous->m_firstAttemptId : id())
{
    m_results.detail.input = input;
    if (previous)
        m_attemptsPassedOver = previous->m_attemptsPassedOver + (wasSkipped(previous->state()) ? 1 : 0);
}

TaskRun::~TaskRun() = default;

void TaskRun::begin()
{
    if (hasEnded(state()))
        return;
    setProgress(State::Running);
    const Result<Task> resolved = resolve();
    if (!resolved) {
        refuse(u"INVALID_RUN_CONFIGURATION"_s, u"Failed to resolve references: "_s + resolved.error().message);
        return;
    }
    m_resolvedTask = *resolved;
    deadline().start(m_task.settings.value(u"timeout_seconds").toInteger());
    m_work = createTaskWork(*this);
    m_work->start();
}

Result<Task> TaskRun::resolve() const
{
    ReferenceScope scope = m_jobRun.scope();
    scope.task = facts();
    scope.input = m_results.detail.input;
    TextMap unresolved;
    scope.jobParameters = m_jobRun.resolvedParameters(scope, &unresolved);
    if (!unresolved.isEmpty())
        return badInput(Tr::tr("In the job parameter '%1': %2").arg(unresolved.firstKey(), unresolved.first()));
    Task task = TRY(resolveTask(withLegacyParameters(m_task, m_jobRun.legacyParameters()), scope));
    task.settings = pushDownJobParameters(task, scope.jobParameters);
    return task;
}

void TaskRun::refuse(const QString &code, const QString &message)
{
    m_results.detail.error = TaskError{camelCase(code), message};
    m_results.retryIsPointless = true;
    finish({State::Failed, message, code});
}

void TaskRun::reuse(const EarlierTask &earlier)
{
    m_attemptNumber = std::max(0, earlier.attemptCount - 1);
    m_results.detail.isReused = true;
    m_results.detail.values = earlier.values;
    m_results.outcome = earlier.outcome;
    m_results.alertState = earlier.alertState;
    m_results.succeededItems = earlier.succeededItems;
    m_results.retryIsPointless = true;
    if (earlier.rows)
        m_results.sql = SqlResult{*earlier.rows};
    finish({earlier.state});
}

AttemptResults &TaskRun::editResults()
{
    touch();
    return m_results;
}

TaskFacts TaskRun::facts() const
{
    return {.key = m_task.key,
            .runId = id(),
            .executionCount =
                wasSkipped(state()) || state() == State::Waiting ? 0 : m_attemptNumber + 1 - m_attemptsPassedOver,
            .notebookPath = notebookPathOf(m_task),
            .state = state(),
            .errorCode = state() == State::Success ? QString() : camelCase(terminationCode()),
            .values = m_results.detail.values,
            .rows = m_results.sql ? std::optional(m_results.sql->table) : std::nullopt,
            .alertState = m_results.alertState};
}

void TaskRun::stopWork(const StateDetails &ending)
{
    if (m_work)
        m_work->stop(ending);
}

} // namespace flowbench
