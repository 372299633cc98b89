#include "core/results/exports/export_draft.h"

#include "core/model/scenario/values.h"
#include "core/run/deploy/deployment.h"

#include <QJsonDocument>

namespace flowbench {

namespace {

void omitAllButTheCopy(ExportDraft &draft)
{
    draft.omitUnsupportedKeys(&ScenarioKey::inRequests);
    // `result: SUCCESS` is the only expectation that survives: Airflow fails its task unless the run succeeds.
    const yaml::Node expect = draft.spec.steps.first().expect;
    for (const QString &key : expect.keys()) {
        if (key != u"result" || expect[key].text() != u"SUCCESS" || draft.options.kind != u"airflow")
            draft.omit({u"expect"_s, key}, Tr::tr("this export only creates the copy and runs it once"));
    }
    for (const QString &key : draft.copy.stubs.keys())
        draft.omit({u"stubs"_s, key}, Tr::tr("its notebook is not uploaded, so the task will fail"));
    if (!draft.copy.steps.first().queryFiles.isEmpty())
        draft.omit({u"saved_queries"_s}, Tr::tr("their text is not uploaded, so the tasks will fail"));
    if (draft.scenario.usesScratch())
        draft.omit({}, Tr::tr("${scratch} is %1, which nothing creates or removes").arg(scratchSchema));
}

Result<ResourceIds> idsOf(const ExportDraft &draft)
{
    ResourceIds ids;
    for (const auto &[name, id] : draft.options.ids.asKeyValueRange()) {
        const QString kind = name.section(u'.', 0, 0);
        const QString key = name.section(u'.', 1);
        if (!draft.bundle.resourceKeys(kind).contains(key))
            return badInput(
                Tr::tr("The bundle has no resource '%1'. Name one as in jobs.KEY or pipelines.KEY.").arg(name));
        ids.insert({kind, key}, id);
    }
    return ids;
}

} // namespace

Result<RequestBodies> requestBodies(ExportDraft &draft, const ProgressSink &progress, const std::stop_token &stop)
{
    const RunStep &step = draft.copy.steps.first();
    const ResourceIds ids = TRY(idsOf(draft));
    const Deployment deployment = TRY(prepareDeployment(draft.bundle, {step.settings}, progress, stop));
    const DeployedResource job =
        TRY(deployedResource(draft.bundle, deployment, {u"jobs"_s, draft.scenario.job(), step.settings}, ids));
    omitAllButTheCopy(draft);
    for (const QString &reference : job.unknownIds) {
        const QString flag = reference.startsWith(u"${resources.")
                                 ? u"--id "_s + reference.section(u'.', 1, 2)
                                 : u"--var "_s + reference.section(u'.', 1, 1).remove(u'}');
        draft.omit({}, Tr::tr("%1 is known only after a deploy, so a made-up id stands there. %2=ID gives it")
                           .arg(reference, flag));
    }
    draft.remarks.append(Tr::tr("The copy runs the files that a deploy of the target '%1' puts in %2.")
                             .arg(draft.bundle.target, draft.bundle.filePath));
    if (!calledJobs(step.settings).isEmpty() || !draft.copy.pipelines.isEmpty())
        draft.remarks.append(Tr::tr("Child jobs and pipelines run as they are deployed."));

    RequestBodies bodies{job.settings, {{u"job_parameters"_s, toJsonObject(step.parameters)}}};
    // Rename the copy, because Airflow finds a job by name and would overwrite the deployed one.
    bodies.create.insert(u"name", u"[flowbench %1] %2"_s.arg(draft.identifier(), Job(job.settings).name()));
    if (!step.only.isEmpty())
        bodies.runNow.insert(u"only", QJsonArray::fromStringList(step.only));
    return bodies;
}

QString bodiesText(ExportDraft &draft, const RequestBodies &bodies)
{
    draft.remarks.append(Tr::tr("run_now also needs the job_id that jobs/create answers with."));
    // Qt would sort the keys, and the omissions have to come first.
    QStringList entries;
    for (const auto &[key, value] :
         {std::pair<QString, QJsonValue>(u"omitted"_s, QJsonArray::fromStringList(draft.omissions)),
          {u"notes"_s, QJsonArray::fromStringList(draft.remarks)},
          {u"create"_s, bodies.create},
          {u"run_now"_s, bodies.runNow}})
        entries.append(QString::fromUtf8(QJsonDocument(QJsonObject{{key, value}}).toJson()).sliced(2).chopped(3));
    return u"{\n"_s + entries.join(u",\n") + u"\n}\n"_s;
}

} // namespace flowbench
