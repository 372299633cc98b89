#include "core/run/runner/attach.h"

#include "core/databricks/auth/sign_in.h"
#include "core/model/jobs/job.h"
#include "core/results/history/run_keeper.h"
#include "core/run/client/client_run.h"
#include "core/run/client/jobs_client.h"
#include "core/run/client/rate_limiter.h"
#include "core/run/client/run_collector.h"
#include "core/run/client/run_links.h"
#include "core/run/deploy/workspace_files.h"

#include <QDateTime>

namespace flowbench {
namespace {

/// Fetches the job run. If `runId` is the run of a task or an iteration, fetches the job run that contains it.
JsonResult jobRunOf(RestClient &rest, qint64 runId)
{
    JobsClient jobs(rest);
    const JsonResult run = jobs.run(runId);
    if (!run && run.error().kind == Error::Kind::NotFound)
        return badInput(Tr::tr("%1 has no run %2.").arg(rest.host().toString(), QString::number(runId)));
    const qint64 jobRunId = run ? run->value(u"job_run_id").toInteger(runId) : runId;
    return jobRunId == runId ? run : jobs.run(jobRunId);
}

/// Returns the bundle's job keys by id, if `jobId` was deployed from it. Uses the deploy's metadata, not job names.
Result<QHash<qint64, QString>> deployedJobKeys(RestClient &rest, qint64 jobId, const Bundle &bundle)
{
    const Result<QByteArray> text =
        rest.get(u"/api/2.2/jobs/get"_s, {{u"job_id"_s, QString::number(jobId)}}).and_then([&](const QJsonObject &job) {
            const QString path = job[u"settings"][u"deployment"][u"metadata_file_path"].toString();
            return path.isEmpty() ? QByteArray() : downloadFile(rest, path);
        });
    TRY(unlessMissing(text));
    const QJsonValue config = text.and_then(parseJson).value_or(QJsonValue())[u"config"];
    QHash<qint64, QString> keys;
    for (const QString &key : config[u"bundle"][u"name"] == bundle.name ? bundle.jobKeys() : QStringList())
        keys.insert(plainText(config[u"resources"][u"jobs"][key][u"id"]).toLongLong(), key);
    keys.remove(0);
    return keys;
}

RunOrigin originOf(const QJsonObject &run, const Bundle *bundle)
{
    RunOrigin origin{.madeMs = QDateTime::currentMSecsSinceEpoch(), .job = settingsOfRun(run)};
    origin.settings = origin.job;
    if (bundle) {
        origin.bundleName = bundle->name;
        origin.bundleRoot = bundle->root;
        origin.syncRoot = bundle->syncRoot;
    }
    return origin;
}

} // namespace

Result<RunRecord> attachRun(const RemoteOptions &remote, const QString &idOrUrl, const Bundle *bundle,
                            const RunListener &listener, const std::stop_token &stop)
{
    const Connection connection = TRY(connectTo(remote.profile, stop));
    RateLimiter limiter;
    RestClient rest(connection, stop);
    rest.setRateLimiter(&limiter);
    const QJsonObject run = TRY(runIdIn(idOrUrl, rest.host()).and_then([&](qint64 id) { return jobRunOf(rest, id); }));

    const qint64 jobId = run.value(u"job_id").toInteger();
    const auto keys = bundle && jobId != 0 ? deployedJobKeys(rest, jobId, *bundle) : QHash<qint64, QString>();
    const auto collector = RunCollector::create(rest, run.value(u"run_id").toInteger(),
                                                {.jobKeys = keys.value_or(QHash<qint64, QString>()),
                                                 .preferredTask = remote.selectedTask,
                                                 .needsCells = false});

    const QString id = newRunId();
    std::optional<RunKeeper> keeper;
    RunRecord record;
    while (!collector->isComplete()) {
        const Result<RunRecord> latest = collector->waitForChange(stop).and_then([&] { return collector->collect(); });
        if (!latest && !keeper)
            return latest;
        if (!latest) {
            markInterrupted(record);
            if (latest.error().kind != Error::Kind::Cancelled)
                record.machineFault = latest.error().message;
            break;
        }
        record = *latest;
        record.id = id;
        record.isAttached = true;
        record.passed = collector->isComplete() && record.result == State::Success && record.machineFault.isEmpty();
        if (!keys)
            record.notices.append(
                {u"bundle"_s,
                 {},
                 Tr::tr("Its job could not be matched with the bundle. %1").arg(keys.error().message)});
        if (!keeper)
            keeper.emplace(KeptRun{record, originOf(run, record.job.isEmpty() ? nullptr : bundle)}, BundleCode(),
                           SecretRedactor());
        if (listener.onRecord && !collector->isComplete())
            listener.onRecord(record);
        keeper->update(record);
    }
    if (const Result<QStringList> kept = keeper->finish(record, {}); !kept)
        return fail(kept.error().kind, Tr::tr("This run was not kept. %1").arg(kept.error().message));
    if (listener.onRecord)
        listener.onRecord(record);
    return record;
}

Result<Scenario> scenarioLike(const RunRecord &attached, const Bundle &bundle)
{
    if (!bundle.jobKeys().contains(attached.job)) {
        return badInput(Tr::tr("The job of '%1' was not deployed from the bundle '%2', so no scenario can run it.")
                            .arg(attached.name, bundle.name));
    }
    Scenario scenario = Scenario::forJob(attached.job);
    scenario.folder = bundle.root;
    scenario.set({u"name"_s}, yaml::Node::scalar(Tr::tr("Like run %1").arg(attached.runId)));
    if (!bundle.loadedWith.target.isEmpty())
        scenario.set({u"target"_s}, yaml::Node::scalar(bundle.target));
    // Copy only the parameters that the job still declares.
    for (const QString &name : Job(bundle.jobSettings(attached.job)).parameterNames()) {
        if (attached.parameters.contains(name))
            scenario.set({u"params"_s, name}, yaml::Node::scalar(attached.parameters[name]));
    }
    return scenario;
}

} // namespace flowbench
