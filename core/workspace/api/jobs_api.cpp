#include "core/workspace/api/jobs_api.h"

#include "core/workspace/api/job_settings.h"
#include "core/workspace/api/paging.h"
#include "core/workspace/api/permissions.h"
#include "core/workspace/data_api/calls.h"
#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {
namespace {

Result<StoredJob> jobOf(const Scheduler &scheduler, const ApiCall &call)
{
    return scheduler.jobForId(TRY(call.id(u"job_id")));
}

/// A scenario's copy of a job was checked with its bundle. It may run, with a warning, what Databricks would refuse.
bool isScenarioCopy(const ApiCall &call, const Sandbox &sandbox)
{
    return !call.caller && !sandbox.isPersistent();
}

Result<QJsonObject> settingsFor(const ApiCall &call, const Sandbox &sandbox, QJsonObject given)
{
    given.remove(u"access_control_list");
    if (isOldVersion(call) && !given.contains(u"queue"))
        given.insert(u"queue", QJsonObject{{u"enabled"_s, false}});
    return isScenarioCopy(call, sandbox) ? given
                                         : readClientSettings(given, given.value(u"name").toString(u"Untitled"_s));
}

ApiResult createJob(Scheduler &scheduler, Permissions &permissions, const Sandbox &sandbox, const ApiCall &call)
{
    const QJsonValue access = isScenarioCopy(call, sandbox) ? QJsonValue() : call.body[u"access_control_list"];
    TRY(Permissions::checkNewJobs(access));
    const QJsonObject settings = TRY(settingsFor(call, sandbox, call.body));
    const qint64 id = TRY(scheduler.createJob(settings, sandbox));
    return permissions.grantOnNewJob(id, access).map([id] { return QJsonObject{{u"job_id"_s, id}}; });
}

ApiResult resetJob(Scheduler &scheduler, const StoredJob &stored, const ApiCall &call)
{
    if (!call.body[u"new_settings"].isObject())
        return badInput(u"new_settings is required."_s);
    QJsonObject given = call.body[u"new_settings"].toObject();
    if (!given.contains(u"run_as"))
        given.insert(u"run_as", stored.job.settings()[u"run_as"]);
    const QJsonObject settings = TRY(settingsFor(call, stored.sandbox, given));
    return scheduler.resetJob(stored.id, settings).map(emptyAnswer);
}

ApiResult updateJob(Scheduler &scheduler, const StoredJob &stored, const ApiCall &call)
{
    const QJsonObject merged = TRY(
        updatedSettings(stored.job, call.body[u"new_settings"].toObject(), toTextList(call.body[u"fields_to_remove"])));
    QJsonObject settings = TRY(readClientSettings(merged, {}));
    if (hasSingleTaskFormat(stored.job) && settings[u"tasks"].toArray().size() == 1)
        settings.insert(u"format", u"SINGLE_TASK"_s);
    return scheduler.resetJob(stored.id, settings).map(emptyAnswer);
}

QJsonObject jobJson(const StoredJob &stored, const QJsonObject &given, const Page &page)
{
    QJsonObject settings = page.cut(given, {u"tasks"_s, u"job_clusters"_s, u"environments"_s, u"parameters"_s});
    const QJsonValue runAs = settings.value(u"run_as");
    QJsonObject job{{u"job_id"_s, stored.id},
                    {u"created_time"_s, stored.createdMs},
                    {u"creator_user_name"_s, stored.sandbox.user},
                    {u"run_as_user_name"_s,
                     runAs[u"user_name"].toString(runAs[u"service_principal_name"].toString(stored.sandbox.user))}};
    job.insert(u"next_page_token", settings.take(u"next_page_token"));
    job.insert(u"settings", settings);
    return job;
}

ApiResult listJobs(const Scheduler &scheduler, const Sandbox &sandbox, const ApiCall &call)
{
    const QString name = call.text(u"name");
    QList<StoredJob> jobs = scheduler.jobs();
    jobs.removeIf([&](const StoredJob &stored) {
        return stored.sandbox.id != sandbox.id
               || (!name.isEmpty() && stored.job.name().compare(name, Qt::CaseInsensitive) != 0);
    });
    std::ranges::sort(jobs, std::greater(),
                      [](const StoredJob &stored) { return std::pair(stored.createdMs, stored.id); });
    const Page page = TRY(Page::ofList(call, Page::usualSize));
    const auto entryOf = [&](const StoredJob &stored) {
        QJsonObject settings = settingsAsRead(stored.job);
        if (!call.flag(u"expand_tasks")) {
            settings.remove(u"tasks");
            settings.remove(u"job_clusters");
        }
        return jobJson(stored, settings, {});
    };
    return page.listAnswer(u"jobs"_s, arrayOf(jobs.mid(page.offset, page.size), entryOf), jobs.size());
}

} // namespace

void addJobsCall(Router &router, const QByteArray &method, const QByteArray &name,
                 const std::function<ApiResult(const ApiCall &)> &handler)
{
    for (const char *version : {"2.0", "2.1", "2.2"})
        router.add(method + " /api/" + version + "/jobs/" + name, handler);
}

void addJobsApi(Router &router, Scheduler &scheduler, Permissions &permissions)
{
    const auto addForJob = [&](const QByteArray &method, const QByteArray &name,
                               ApiResult (*handler)(Scheduler &, const StoredJob &, const ApiCall &)) {
        addJobsCall(router, method, name, [&scheduler, handler](const ApiCall &call) -> ApiResult {
            return handler(scheduler, TRY(jobOf(scheduler, call)), call);
        });
    };
    addJobsCall(router, "POST", "create", [&](const ApiCall &call) -> ApiResult {
        return createJob(scheduler, permissions, TRY(router.sandboxOf(call)), call);
    });
    addJobsCall(router, "GET", "list", [&](const ApiCall &call) -> ApiResult {
        return listJobs(scheduler, TRY(router.sandboxOf(call)), call);
    });
    addForJob("POST", "reset", resetJob);
    addForJob("POST", "update", updateJob);
    addForJob("GET", "get", [](Scheduler &, const StoredJob &stored, const ApiCall &call) {
        return Page::ofArrays(call).map(
            [&](const Page &page) { return jobJson(stored, settingsAsRead(stored.job), page); });
    });
    addForJob("POST", "delete", [](Scheduler &owner, const StoredJob &stored, const ApiCall &) {
        return owner.deleteJob(stored.id).map(emptyAnswer);
    });
}

} // namespace flowbench
