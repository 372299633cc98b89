#include "core/workspace/api/runs_api.h"

#include "core/workspace/api/job_settings.h"
#include "core/workspace/api/jobs_api.h"
#include "core/workspace/api/notebook_export.h"
#include "core/workspace/api/run_json.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/legacy_parameters.h"
#include "core/workspace/scheduler/persistent_state.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {
namespace {

constexpr qsizetype maxTokenLength = 64;
constexpr qsizetype maxListedRuns = 25;
/// Airflow's workflow task group fails if a new run has ended by its second poll, as a fast local run may have.
constexpr int airflowReadsAsRunning = 2;

bool isFromAirflow(const ApiCall &call)
{
    return call.header("user-agent").contains("databricks-airflow");
}

/// Rejects unknown fields, because ignoring one could silently change what the run does.
Result<> requireOnly(QStringList understood, const ApiCall &call)
{
    understood << legacyParameterNames() << u"job_parameters"_s << u"performance_target"_s << u"duration_target"_s;
    for (const QString &field : call.body.keys()) {
        if (!understood.contains(field))
            return badInput(
                u"The local workspace does not support '%1' in %2."_s.arg(field, call.path.section(u'/', 4)));
    }
    if (call.body.contains(u"job_parameters") && !call.body[u"job_parameters"].isObject())
        return badInput(u"job_parameters must be a map."_s);
    for (const QString &field : {u"only"_s, u"rerun_tasks"_s}) {
        if (call.body.contains(field) && !call.body[field].isArray())
            return badInput(u"%1 must be a list."_s.arg(field));
    }
    return {};
}

/// Databricks does not automatically retry the serverless tasks of a submitted run.
QJsonObject withoutAutoRetries(QJsonObject task)
{
    if (!task.contains(u"for_each_task")) {
        task.insert(u"disable_auto_optimization", true);
        return task;
    }
    editObject(task, u"for_each_task"_s, [](QJsonObject &loop) {
        if (loop.contains(u"task"))
            loop.insert(u"task", withoutAutoRetries(loop.value(u"task").toObject()));
    });
    return task;
}

Result<QJsonObject> submittedSettings(const ApiCall &call)
{
    QJsonObject given = call.body;
    for (const QString &field : {u"parameters"_s, u"job_parameters"_s, u"job_clusters"_s, u"only"_s}) {
        if (given.contains(field) && given.value(field) != QJsonValue(QJsonValue::Array)
            && given.value(field) != QJsonValue(QJsonValue::Object))
            return badInput(u"runs/submit does not take '%1'. Create a job, and use run-now."_s.arg(field));
    }
    const QString name = given.contains(u"run_name") ? plainText(given.take(u"run_name")) : u"Untitled"_s;
    given.remove(u"idempotency_token");
    given.insert(u"name", name);
    QJsonObject settings = TRY(readClientSettings(given, name));
    const auto once = [](const QJsonValue &task) { return withoutAutoRetries(task.toObject()); };
    const QList<QJsonObject> tasks = readList(settings.value(u"tasks"), once);
    if (tasks.isEmpty())
        return badInput(u"The run has no task: give tasks, or one such as notebook_task at top level."_s);
    settings.insert(u"tasks", arrayOf(tasks, std::identity()));
    return settings;
}

bool isListed(const RunEntry &run, const ApiCall &call)
{
    const QString type = call.text(u"run_type");
    return run.jobId == call.id(u"job_id").value_or(run.jobId) && (type.isEmpty() || type == run.type)
           && !call.flag(run.endMs == 0 ? u"completed_only" : u"active_only")
           && run.startMs >= call.id(u"start_time_from").value_or(0)
           && run.startMs <= call.id(u"start_time_to").value_or(run.startMs);
}

} // namespace

RunsApi::RunsApi(Router &router, Scheduler &scheduler, PersistentState &state, const DbtArtifacts &artifacts)
    : m_router(router), m_scheduler(scheduler), m_state(state), m_artifacts(artifacts)
{
    const auto add = [&](const QByteArray &method, const QByteArray &name,
                         ApiResult (RunsApi::*handler)(const ApiCall &)) {
        addJobsCall(router, method, name, std::bind_front(handler, this));
    };
    add("POST", "run-now", &RunsApi::runNow);
    add("POST", "runs/submit", &RunsApi::submit);
    add("POST", "runs/repair", &RunsApi::repair);
    add("GET", "runs/get", &RunsApi::get);
    add("GET", "runs/list", &RunsApi::list);
    add("GET", "runs/get-output", &RunsApi::output);
    add("GET", "runs/export", &RunsApi::exportRun);
    add("POST", "runs/cancel", &RunsApi::cancel);
    add("POST", "runs/cancel-all", &RunsApi::cancelAll);
    add("POST", "runs/delete", &RunsApi::remove);
}

Result<Run *> RunsApi::runOf(const ApiCall &call) const
{
    return m_scheduler.runForId(TRY(call.id(u"run_id")));
}

Result<JobRun *> RunsApi::jobRunOf(const ApiCall &call) const
{
    Run *run = TRY(runOf(call));
    if (auto *jobRun = qobject_cast<JobRun *>(run))
        return jobRun;
    return badInput(u"Run %1 is that of a task, and this call takes the run of a job."_s.arg(run->id()));
}

Result<const TaskRun *> RunsApi::attemptOf(const ApiCall &call) const
{
    const Run *run = TRY(runOf(call));
    const auto *jobRun = qobject_cast<const JobRun *>(run);
    if (!jobRun)
        return qobject_cast<const TaskRun *>(run);
    if (hasSingleTaskFormat(jobRun->stored().job))
        return jobRun->taskRuns().last();
    return badInput(u"Retrieving the output of runs with multiple tasks is not supported. Please retrieve the "
                    "output of each individual task run instead."_s);
}

ApiResult RunsApi::startOnce(const ApiCall &call, qint64 jobId, const std::function<Result<JobRun *>()> &start)
{
    const QString token = call.text(u"idempotency_token");
    if (token.size() > maxTokenLength)
        return badInput(u"idempotency_token may have %1 characters."_s.arg(maxTokenLength));
    // Idempotency tokens are per sandbox, so that a task cannot get a run that another sandbox's task submitted.
    const QString key = call.caller.value_or(Sandbox{persistentSandboxId.toString()}).id + u'/' + token;
    qint64 id = token.isEmpty() ? 0 : m_state.runForToken(jobId, key);
    if (id != 0 && !m_scheduler.runForId(id))
        return badInput(u"The run that this idempotency_token started, %1, was deleted."_s.arg(id));
    if (id == 0) {
        JobRun *const run = TRY(start());
        id = run->id();
        if (!token.isEmpty())
            m_state.noteToken(jobId, key, id);
        if (jobId != 0 && isFromAirflow(call))
            m_airflowReadsLeft.insert(id, airflowReadsAsRunning);
    }
    return QJsonObject{{u"run_id"_s, id}, {u"number_in_job"_s, id}};
}

ApiResult RunsApi::runNow(const ApiCall &call)
{
    const auto isOn = [](const QJsonValue &flag) { return plainText(flag).toLower() == u"true"; };
    TRY(requireOnly({u"job_id"_s, u"queue"_s, u"only"_s, u"idempotency_token"_s, u"flowbench"_s}, call));
    const qint64 id = TRY(call.id(u"job_id"));
    return startOnce(call, id, [&] {
        return m_scheduler.startRun({.jobId = id,
                                     .jobParameters = toTextMap(call.body[u"job_parameters"]),
                                     .queue = readOptional(call.body[u"queue"][u"enabled"], isOn),
                                     .only = toTextList(call.body[u"only"]),
                                     .local = readLocalRunOptions(call.body[u"flowbench"]),
                                     .legacyParameters = legacyParametersIn(call.body),
                                     .performanceTarget = call.text(u"performance_target")});
    });
}

ApiResult RunsApi::submit(const ApiCall &call)
{
    return startOnce(call, 0, [&]() -> Result<JobRun *> {
        const Sandbox sandbox = TRY(m_router.sandboxOf(call));
        return m_scheduler.submitRun(TRY(submittedSettings(call)), sandbox);
    });
}

ApiResult RunsApi::repair(const ApiCall &call)
{
    const RepairRequest request{toTextList(call.body[u"rerun_tasks"]),   call.flag(u"rerun_all_failed_tasks"),
                                call.flag(u"rerun_dependent_tasks"),     call.id(u"latest_repair_id").value_or(0),
                                toTextMap(call.body[u"job_parameters"]), legacyParametersIn(call.body)};
    TRY(requireOnly(
        {u"run_id"_s, u"rerun_tasks"_s, u"rerun_all_failed_tasks"_s, u"rerun_dependent_tasks"_s, u"latest_repair_id"_s},
        call));
    JobRun *run = TRY(jobRunOf(call));
    const qint64 id = TRY(m_scheduler.repairRun(*run, request));
    return QJsonObject{{u"repair_id"_s, id}};
}

ApiResult RunsApi::get(const ApiCall &call)
{
    const Result<Run *> run = runOf(call);
    const Result<Page> page = Page::ofArrays(call);
    if (!run || !page)
        return fail(run ? page.error() : run.error());
    if (const auto *attempt = qobject_cast<const TaskRun *>(*run))
        return taskRunJson(*attempt, *page, call.flag(u"include_resolved_values"));
    const QJsonObject json = jobRunJson(*qobject_cast<const JobRun *>(*run), *page, call.flag(u"include_history"));
    const int readsLeft = isFromAirflow(call) ? m_airflowReadsLeft.take((*run)->id()) : 0;
    if (readsLeft > 1)
        m_airflowReadsLeft.insert((*run)->id(), readsLeft - 1);
    return readsLeft > 0 && hasEnded((*run)->state()) ? asStillRunning(json) : json;
}

ApiResult RunsApi::list(const ApiCall &call)
{
    if (call.flag(u"active_only") && call.flag(u"completed_only"))
        return badInput(u"active_only and completed_only cannot both be set."_s);
    for (const QString &field : {u"job_id"_s, u"start_time_from"_s, u"start_time_to"_s}) {
        if (const Result<qint64> number = call.id(field); !number && !call.text(field).isEmpty())
            return fail(number.error());
    }
    const Result<Sandbox> sandbox = m_router.sandboxOf(call);
    const Result<Page> page = Page::ofList(call, maxListedRuns);
    if (!sandbox || !page)
        return fail(sandbox ? page.error() : sandbox.error());
    QList<RunEntry> runs = m_state.runsOf(*sandbox);
    runs.removeIf([&](const RunEntry &run) { return !isListed(run, call); });
    std::ranges::sort(runs, std::greater(), [](const RunEntry &run) {
        return std::tuple(run.endMs == 0 ? run.startMs : run.endMs, run.startMs, run.id);
    });
    QJsonArray entries;
    for (const RunEntry &entry : runs.mid(page->offset, page->size)) {
        if (const auto *run = qobject_cast<const JobRun *>(m_scheduler.runForId(entry.id).value_or(nullptr)))
            entries.append(call.flag(u"expand_tasks") ? jobRunJson(*run, {}, false) : jobRunSummaryJson(*run));
    }
    return page->listAnswer(u"runs"_s, entries, runs.size());
}

ApiResult RunsApi::output(const ApiCall &call)
{
    return attemptOf(call).map([this](const TaskRun *attempt) { return outputJson(*attempt, m_artifacts); });
}

ApiResult RunsApi::exportRun(const ApiCall &call)
{
    const TaskRun *attempt = TRY(attemptOf(call));
    if (attempt->task().kind != TaskKind::Notebook)
        return badInput(u"Only the run of a notebook task can be exported."_s);
    QJsonArray views;
    if (call.text(u"views_to_export") != u"DASHBOARDS")
        views.append(notebookViewJson(*attempt));
    return QJsonObject{{u"views"_s, views}};
}

ApiResult RunsApi::cancel(const ApiCall &call)
{
    Run *run = TRY(runOf(call));
    run->cancel();
    return QJsonObject();
}

ApiResult RunsApi::cancelAll(const ApiCall &call)
{
    const bool isForOneJob = !call.text(u"job_id").isEmpty();
    const bool onlyQueued = call.flag(u"all_queued_runs");
    const Result<StoredJob> job = call.id(u"job_id").and_then([this](qint64 id) { return m_scheduler.jobForId(id); });
    if (!job && (isForOneJob || !onlyQueued))
        return fail(job.error());
    const Sandbox sandbox = TRY(m_router.sandboxOf(call));
    // Cancel the newest first, so that no queued run starts in the slot of a run that was just cancelled.
    const QList<JobRun *> runs = m_scheduler.activeRuns();
    std::for_each(runs.rbegin(), runs.rend(), [&](JobRun *run) {
        if ((job ? run->stored().id == job->id : run->stored().sandbox.id == sandbox.id)
            && (!onlyQueued || run->state() == State::Waiting))
            run->cancel();
    });
    return QJsonObject();
}

ApiResult RunsApi::remove(const ApiCall &call)
{
    JobRun *run = TRY(jobRunOf(call));
    TRY(m_state.deleteRun(*run));
    return QJsonObject();
}

} // namespace flowbench
