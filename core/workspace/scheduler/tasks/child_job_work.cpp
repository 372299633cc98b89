#include "core/workspace/scheduler/tasks/child_job_work.h"

#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/legacy_parameters.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {
namespace {

constexpr int maxNestingDepth = 3;

} // namespace

void ChildJobWork::start()
{
    if (m_run.jobRun().nestingDepth() >= maxNestingDepth) {
        m_run.refuse(u"INVALID_RUN_CONFIGURATION"_s,
                     Tr::tr("Run Job tasks cannot nest more than %1 levels deep.").arg(maxNestingDepth));
        return;
    }
    const QJsonObject settings = m_run.resolvedTask()->kindSettings();
    const Result<JobRun *> child = m_run.scheduler().startRun({.jobId = plainText(settings[u"job_id"]).toLongLong(),
                                                               .jobParameters = toTextMap(settings[u"job_parameters"]),
                                                               .caller = &m_run,
                                                               .legacyParameters = legacyParametersIn(settings)});
    if (!child && child.error().kind != Error::Kind::NotFound)
        return m_run.refuse(u"INVALID_RUN_CONFIGURATION"_s, child.error().message);
    if (!child) {
        m_run.refuse(u"RESOURCE_NOT_FOUND"_s,
                     child.error().message + u' '
                         + Tr::tr("Only jobs of the same bundle can be started locally. Refer to one as "
                                  "${resources.jobs.KEY.id}, disable this task, or run the job on Databricks."));
        return;
    }
    m_child = *child;
    m_run.editResults().childRunId = m_child->id();
    if (hasEnded(m_child->state()))
        childEnded();
    else
        QObject::connect(m_child, &Run::ended, &m_run, [this] { childEnded(); }, Qt::QueuedConnection);
}

void ChildJobWork::childEnded()
{
    const State result = m_child->state();
    if (hasEnded(m_run.state()))
        return;
    if (result == State::Success || result == State::SuccessWithFailures) {
        m_run.finish({State::Success});
        return;
    }
    const QString message = Tr::tr("The child run ended %1. %2").arg(stateName(result), m_child->message());
    m_run.editResults().detail.error = TaskError{u"RunExecutionError"_s, message};
    m_run.finish({State::Failed, message});
}

void ChildJobWork::stop(const StateDetails &)
{
    if (m_child)
        m_child->cancel();
}

} // namespace flowbench
