#include "core/workspace/api/jobs_api.h"

#include "core/workspace/api/run_json.h"
#include "core/workspace/rest/router.h"
#include "core/workspace/sandbox/sandbox_store.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {
namespace {

Result<Run *> runOf(const Scheduler &scheduler, const ApiCall &call)
{
    return call.id(u"run_id").and_then([&](qint64 id) { return scheduler.runForId(id); });
}

ApiResult createJob(Scheduler &scheduler, const Result<Sandbox> &site, const ApiCall &call)
{
    QJsonObject settings = call.body;
    settings.remove(u"access_control_list");
    return site.and_then([&](const Sandbox &sandbox) { return scheduler.createJob(settings, sandbox); })
        .map([](qint64 id) { return QJsonObject{{u"job_id"_s, id}}; });
}

ApiResult getJob(const Scheduler &scheduler, const ApiCall &call)
{
    const Result<StoredJob> stored = call.id(u"job_id").and_then([&](qint64 id) { return scheduler.jobForId(id); });
    const Result<qsizetype> offset = call.pageOffset();
    if (!stored || !offset)
        return fail(stored ? offset.error() : stored.error());
    QJsonObject settings =
        pageOf(stored->job.settings(), {u"tasks"_s, u"job_clusters"_s, u"environments"_s, u"parameters"_s}, *offset);
    QJsonObject job{{u"job_id"_s, stored->id},
                    {u"created_time"_s, stored->createdMs},
                    {u"creator_user_name"_s, stored->sandbox.user},
                    {u"run_as_user_name"_s, stored->sandbox.user}};
    job.insert(u"next_page_token", settings.take(u"next_page_token"));
    job.insert(u"settings", settings);
    return job;
}

/// A field that would change the run must not be ignored.
Result<> requireOnly(const QStringList &understood, const ApiCall &call, const QString &route)
{
    for (const QString &field : call.body.keys()) {
        if (!understood.contains(field) && field != u"job_parameters" && field != u"performance_target")
            return badInput(u"The local workspace does not support '%1' in %2."_s.arg(field, route));
    }
    return {};
}

ApiResult repairRun(Scheduler &scheduler, const ApiCall &call)
{
    const RepairRequest request{toTextList(call.body[u"rerun_tasks"]), call.flag(u"rerun_all_failed_tasks"),
                                call.flag(u"rerun_dependent_tasks"), call.id(u"latest_repair_id").value_or(0),
                                toTextMap(call.body[u"job_parameters"])};
    return requireOnly({u"run_id"_s, u"rerun_tasks"_s, u"rerun_all_failed_tasks"_s, u"rerun_dependent_tasks"_s,
                        u"latest_repair_id"_s},
                       call, u"runs/repair"_s)
        .and_then([&] { return runOf(scheduler, call); })
        .and_then([&](Run *run) -> Result<qint64> {
            if (auto *jobRun = qobject_cast<JobRun *>(run))
                return scheduler.repairRun(*jobRun, request);
            return badInput(u"Only the run of a job can be repaired, not that of a task."_s);
        })
        .map([](qint64 id) { return QJsonObject{{u"repair_id"_s, id}}; });
}

ApiResult runNow(Scheduler &scheduler, const ApiCall &call)
{
    const QJsonValue queue = call.body[u"queue"][u"enabled"];
    return requireOnly({u"job_id"_s, u"queue"_s, u"only"_s, u"flowbench"_s}, call, u"run-now"_s)
        .and_then([&] { return call.id(u"job_id"); })
        .and_then([&](qint64 id) {
            return scheduler.startRun({id, toTextMap(call.body[u"job_parameters"]),
                                       queue.isBool() ? std::optional(queue.toBool()) : std::nullopt, nullptr,
                                       toTextList(call.body[u"only"]), readLocalRunOptions(call.body[u"flowbench"])});
        })
        .map([](const JobRun *run) { return QJsonObject{{u"run_id"_s, run->id()}, {u"number_in_job"_s, run->id()}}; });
}

ApiResult getRun(const Scheduler &scheduler, const ApiCall &call)
{
    const Result<Run *> run = runOf(scheduler, call);
    const Result<qsizetype> offset = call.pageOffset();
    if (!run || !offset)
        return fail(run ? offset.error() : run.error());
    if (const auto *attempt = qobject_cast<const TaskRun *>(*run))
        return taskRunJson(*attempt, *offset, call.flag(u"include_resolved_values"));
    return jobRunJson(*qobject_cast<const JobRun *>(*run), *offset, call.flag(u"include_history"));
}

ApiResult getOutput(const Scheduler &scheduler, const DbtArtifacts &artifacts, const ApiCall &call)
{
    return runOf(scheduler, call).and_then([&](const Run *run) -> ApiResult {
        if (const auto *attempt = qobject_cast<const TaskRun *>(run))
            return outputJson(*attempt, artifacts);
        return badInput(u"Retrieving the output of runs with multiple tasks is not supported. Please retrieve the "
                        "output of each individual task run instead."_s);
    });
}

} // namespace

void addJobsApi(Router &router, Scheduler &scheduler, const DbtArtifacts &artifacts)
{
    router.add("POST /api/2.2/jobs/create",
               [&](const ApiCall &call) { return createJob(scheduler, router.sandboxOf(call), call); });
    router.add("POST /api/2.2/jobs/reset", [&](const ApiCall &call) {
        return call.id(u"job_id")
            .and_then([&](qint64 id) { return scheduler.resetJob(id, call.body[u"new_settings"].toObject()); })
            .map([] { return QJsonObject(); });
    });
    router.add("GET /api/2.2/jobs/get", [&](const ApiCall &call) { return getJob(scheduler, call); });
    router.add("POST /api/2.2/jobs/delete", [&](const ApiCall &call) {
        return call.id(u"job_id").and_then([&](qint64 id) { return scheduler.deleteJob(id); }).map([] {
            return QJsonObject();
        });
    });
    router.add("POST /api/2.2/jobs/run-now", [&](const ApiCall &call) { return runNow(scheduler, call); });
    router.add("POST /api/2.2/jobs/runs/repair", [&](const ApiCall &call) { return repairRun(scheduler, call); });
    router.add("GET /api/2.2/jobs/runs/get", [&](const ApiCall &call) { return getRun(scheduler, call); });
    router.add("GET /api/2.2/jobs/runs/get-output",
               [&](const ApiCall &call) { return getOutput(scheduler, artifacts, call); });
    router.add("POST /api/2.2/jobs/runs/cancel", [&](const ApiCall &call) {
        return runOf(scheduler, call).map([](Run *run) {
            run->cancel();
            return QJsonObject();
        });
    });
}

} // namespace flowbench
