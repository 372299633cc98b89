#include "core/run/runner/fetch_ahead.h"

#include "core/model/jobs/pipeline_compute.h"
#include "core/run/backend/helper_runs.h"
#include "core/run/runner/local_backend.h"

#include <QTemporaryDir>

namespace flowbench {
namespace {

/// Returns a task with the compute and libraries of `task`, which runs the helper notebook instead of its code.
QJsonObject fetchingTask(const QString &key, const QJsonObject &task, QJsonObject wanted, const QString &notebook)
{
    const QJsonArray libraries = task[u"libraries"].toArray();
    wanted.insert(u"maven", std::any_of(libraries.begin(), libraries.end(),
                                        [](const QJsonValue &library) { return library[u"maven"].isObject(); }));
    const QJsonObject parameters{{helperPrefix.toString() + u"input"_s, plainText(wanted)}};
    QJsonObject fetching{
        {u"task_key"_s, key},
        {u"notebook_task"_s, QJsonObject{{u"notebook_path"_s, notebook}, {u"base_parameters"_s, parameters}}},
        {u"disable_auto_optimization"_s, true}};
    for (const QString &field :
         {u"environment_key"_s, u"job_cluster_key"_s, u"new_cluster"_s, u"existing_cluster_id"_s, u"libraries"_s}) {
        if (task.contains(field))
            fetching.insert(field, task[field]);
    }
    return fetching;
}

QJsonObject fetchingJob(const Job &job, const QString &notebook)
{
    QJsonArray tasks;
    for (const Task &task : job.tasks()) {
        const Task &code = task.body ? *task.body : task;
        const QJsonObject wanted{{u"path"_s, code.codePath()},
                                 {u"package"_s, code.kindSettings().value(u"package_name").toString()}};
        QJsonObject fetching = fetchingTask(task.key, code.settings, wanted, notebook);
        // Keep the dependencies, since a shared cluster retains the libraries of upstream tasks.
        QJsonArray above;
        for (const QString &key : job.dependencies(task.key))
            above.append(QJsonObject{{u"task_key"_s, key}});
        fetching.insert(u"depends_on", above);
        if (!above.isEmpty())
            fetching.insert(u"run_if", runIfName(RunIf::AllDone));
        tasks.append(fetching);
    }
    return {{u"tasks"_s, tasks},
            {u"environments"_s, job.settings()[u"environments"].toArray()},
            {u"job_clusters"_s, job.settings()[u"job_clusters"].toArray()}};
}

QJsonObject fetchingJob(const QJsonObject &pipeline, const QString &notebook)
{
    QJsonObject job = jobOnComputeOf(pipeline);
    const QString key = u"pipeline"_s;
    job.insert(u"tasks",
               QJsonArray{fetchingTask(key, job[u"tasks"].toArray().at(0).toObject(), {{key, pipeline}}, notebook)});
    return job;
}

Result<> fetchIn(Backend &backend, const QList<Resource> &resources, const ProgressSink &progress)
{
    const Preparation prepared = TRY(backend.prepare(resources));
    BackendSession *const session = TRY(backend.open({}, 0));
    const QTemporaryDir folder;
    HelperRuns helpers(*session, backend.bundle(), backend.scenario(), folder.path(), progress);
    TRY(helpers.addNotebook(u"fetch"_s));
    const QString notebook = helperFolder(backend.bundle(), backend.scenario()) + u"/fetch"_s;
    QStringList faults;
    for (const Resource &resource : resources) {
        progress(Tr::tr("Fetching what %1 needs").arg(resource.key));
        const QJsonObject settings =
            TRY(deployedResource(backend.bundle(), prepared.deployment, resource, {})).settings;
        const QJsonObject job =
            resource.kind == u"jobs" ? fetchingJob(Job(settings), notebook) : fetchingJob(settings, notebook);
        const qint64 id = TRY(session->createJob(resource.key, job));
        const RunRecord record = TRY(helpers.run(id));
        for (const auto &[key, task] : record.tasks.asKeyValueRange()) {
            if (task.state != State::Success)
                faults.append(u"%1.%2: %3"_s.arg(resource.key, key, task.error ? task.error->message : task.message));
        }
    }
    return faults.isEmpty() ? Result<>() : fail(Error::Kind::Unavailable, faults.join(u'\n'));
}

} // namespace

Result<> fetchAhead(const Bundle &bundle, const ProgressSink &progress, const std::stop_token &stop)
{
    QList<Resource> resources;
    for (const QString &kind : {u"jobs"_s, u"pipelines"_s}) {
        for (const QString &key : bundle.resourceKeys(kind))
            resources.append({kind, key, bundle.resourceSettings(kind, key)});
    }
    resources.removeIf([](const Resource &job) { return job.kind == u"jobs" && Job(job.settings).tasks().isEmpty(); });
    TRY(requireNoErrors(bundle.diagnostics));
    const std::unique_ptr<Backend> backend = TRY(localBackend(bundle, {}, {}, progress, stop));
    Result<> fetched = fetchIn(*backend, resources, progress);
    std::ignore = backend->close();
    return fetched;
}

} // namespace flowbench
