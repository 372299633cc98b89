#include "core/workspace/scheduler/job_run.h"

#include "core/model/jobs/run_rules.h"
#include "core/model/jobs/selection.h"
#include "core/workspace/scheduler/task_attempts.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {

JobRun::JobRun(Scheduler &scheduler, StoredJob stored, const RunRequest &request)
    : Run(scheduler, request.caller), m_stored(std::move(stored)), m_overrides(request.jobParameters),
      m_only(request.only), m_unselected(unselectedTasks(m_stored.job, m_only)), m_local(request.local),
      m_trigger(request.caller ? RunTrigger{u"run_job_task"_s} : request.trigger),
      m_legacyParameters(request.legacyParameters), m_createdMs(QDateTime::currentMSecsSinceEpoch()),
      m_performanceTarget(request.performanceTarget)
{
    for (const Task &task : m_stored.job.tasks())
        addTask(task);
    setProgress(State::Waiting, u"Queued because the job has reached its limit of concurrent runs."_s);
}

void JobRun::addTask(const Task &task)
{
    auto *attempts = new TaskAttempts(*this, *this, task);
    m_tasks.insert(task.key, attempts);
    connect(attempts, &TaskAttempts::ended, this,
            [this, key = task.key] { afterSnapshot(Snapshot::Moment::TaskEnd, key, [this, key] { taskEnded(key); }); });
}

void JobRun::afterSnapshot(Snapshot::Moment moment, const QString &key, const std::function<void()> &then)
{
    if (!m_local.step || !m_stored.sandbox.snapshots || !m_admittedKeys.contains(key))
        return then();
    // A failed snapshot does not stop the run. The step's last snapshot reports the failure.
    m_stored.sandbox.snapshots->take(moment, *m_local.step, key, this,
                                     [this, then, round = m_round.repairId](const Result<> &) {
                                         if (!hasEnded(state()) && round == m_round.repairId)
                                             then();
                                     });
}

void JobRun::admit()
{
    if (state() != State::Waiting)
        return;
    setProgress(State::Running);
    if (const auto &clock = m_stored.sandbox.clock; clock && m_local.step && !clock->offsetMs)
        clock->offsetMs = clock->startMs - startMs();
    QMetaObject::invokeMethod(this, &JobRun::begin, Qt::QueuedConnection);
}

void JobRun::begin()
{
    if (hasEnded(state()))
        return;
    const Job &job = m_stored.job;
    const TextMap disabled = disabledTasks(job, selectedKeys(m_only));
    if (disabled.size() == job.tasks().size()) {
        finish({State::Skipped,
                u"Skipped because every task is disabled. Re-enable at least one task to be able to run the job."_s,
                u"RUN_EXECUTION_ERROR"_s});
        return;
    }
    deadline().start(job.settings()[u"timeout_seconds"].toInteger());
    for (const Task &task : job.tasks()) {
        if (m_endedKeys.contains(task.key))
            continue;
        if (m_endedRounds.isEmpty() && m_local.earlierTasks.contains(task.key))
            m_tasks[task.key]->reuse(m_local.earlierTasks.value(task.key));
        else if (m_unselected.contains(task.key))
            m_tasks[task.key]->abandon({State::Disabled, u"This task was not selected in the partial run."_s});
        else if (disabled.contains(task.key) && task.disabled)
            m_tasks[task.key]->abandon({State::Disabled, u"This task is disabled."_s});
        else if (disabled.contains(task.key))
            m_tasks[task.key]->abandon(
                {State::Disabled, u"This task was disabled because it is downstream of a disabled task"_s});
        else
            consider(task);
    }
}

bool JobRun::isSettled(const QString &key) const
{
    if (!m_unselected.contains(key) && m_endedRounds.isEmpty())
        return m_endedKeys.contains(key);
    // In a partial run or a repair, wait for all ancestors, so that order holds across tasks that do not run.
    return m_endedKeys.contains(key) && m_endedKeys.contains(m_stored.job.ancestors(key));
}

void JobRun::consider(const Task &task)
{
    TaskAttempts *attempts = m_tasks.value(task.key);
    const auto hasSettled = [this](const Dependency &dependency) { return isSettled(dependency.taskKey); };
    if (attempts->hasBegun() || m_admittedKeys.contains(task.key)
        || !std::all_of(task.dependsOn.begin(), task.dependsOn.end(), hasSettled))
        return;
    const std::optional<Skip> skip = reasonToSkip(task, [this](const QString &key) {
        const TaskRun *upstream = latestAttempt(key);
        return TaskEnding{upstream->state(), upstream->results().outcome};
    });
    if (skip)
        return attempts->abandon({skip->state, skip->message});
    m_admittedKeys.insert(task.key);
    afterSnapshot(Snapshot::Moment::TaskStart, task.key, [attempts] { attempts->begin(); });
}

void JobRun::taskEnded(const QString &key)
{
    if (hasEnded(state()))
        return;
    m_endedKeys.insert(key);
    const Job &job = m_stored.job;
    for (const QString &below :
         m_unselected.isEmpty() && m_endedRounds.isEmpty() ? job.dependents(key) : job.descendants(key).values())
        consider(*job.taskForKey(below));
    if (m_endedKeys.size() == job.tasks().size())
        finish(verdict());
}

StateDetails JobRun::verdict() const
{
    const State result = jobResult(m_stored.job, [this](const QString &key) { return latestAttempt(key)->state(); });
    QList<const TaskRun *> failed;
    for (const Task *task : m_stored.job.inRunOrder()) {
        if (const TaskRun *attempt = latestAttempt(task->key); countsAsFailure(attempt->state()))
            failed.append(attempt);
    }
    if (result == State::SuccessWithFailures)
        return {result, u"The job run succeeded with %1 failed tasks"_s.arg(failed.size())};
    if (result != State::Failed)
        return {result};
    const TaskRun *first = failed.first();
    QString message = u"Task %1 failed with message: %2"_s.arg(first->task().key, first->message());
    if (!message.endsWith(u'.'))
        message += u'.';
    return {result, message, first->state() == State::Failed ? first->terminationCode() : QString()};
}

void JobRun::stopWork(const StateDetails &ending)
{
    for (TaskAttempts *attempts : std::as_const(m_tasks))
        attempts->stopWith(ending);
}

QString JobRun::performanceTarget() const
{
    return m_performanceTarget.isEmpty()
               ? m_stored.job.settings()[u"performance_target"].toString(u"PERFORMANCE_OPTIMIZED"_s)
               : m_performanceTarget;
}

bool JobRun::hasActiveRuns() const
{
    return std::ranges::any_of(withInnerRuns(), [](const Run *run) { return !hasEnded(run->state()); });
}

int JobRun::nestingDepth() const
{
    const auto *caller = qobject_cast<const TaskRun *>(outerRun());
    return caller ? caller->jobRun().nestingDepth() + 1 : 0;
}

QList<TaskRun *> JobRun::taskRuns() const
{
    // Creation order keeps the API's pages stable while retries are added.
    return findChildren<TaskRun *>(Qt::FindDirectChildrenOnly);
}

const TaskRun *JobRun::latestAttempt(const QString &taskKey) const
{
    const TaskAttempts *attempts = m_tasks.value(taskKey);
    return attempts ? &attempts->latest() : nullptr;
}

ReferenceScope JobRun::scope() const
{
    ReferenceScope scope{
        .workspaceUrl = scheduler().workspaceUrl(),
        .jobId = m_stored.id,
        .jobName = m_stored.job.name(),
        .jobRunId = referencedId(),
        .startTime = QDateTime::fromMSecsSinceEpoch(
            m_local.earlierStartMs != 0 ? m_local.earlierStartMs : m_stored.sandbox.timeAt(startMs()), Qt::UTC),
        .trigger = m_trigger,
        .repairCount = m_local.earlierRepairs + static_cast<int>(m_endedRounds.size())};
    for (const JobParameter &parameter : m_stored.job.parameters())
        scope.jobParameters.insert(parameter.name, parameter.defaultValue);
    scope.jobParameters.insert(m_overrides);
    scope.jobParameters.insert(m_repairParameters);
    scope.otherTask = [this](const QString &key) {
        const TaskRun *attempt = latestAttempt(key);
        return attempt ? std::optional(attempt->facts()) : std::nullopt;
    };
    return scope;
}

TextMap JobRun::resolvedParameters(const ReferenceScope &scope, TextMap *unresolved) const
{
    TextMap parameters = scope.jobParameters;
    for (auto entry = parameters.begin(); entry != parameters.end(); ++entry) {
        // A Run Job task has already resolved the parameters that it passes.
        if (outerRun() && m_overrides.contains(entry.key()))
            continue;
        const Result<QString> value = resolveText(entry.value(), scope);
        if (value)
            entry.value() = *value;
        else if (unresolved)
            unresolved->insert(entry.key(), value.error().message);
    }
    return parameters;
}

} // namespace flowbench
