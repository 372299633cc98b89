#include "ui/state/kept_view.h"

#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/values.h"
#include "core/results/history/run_archive.h"

#include <QDateTime>

namespace flowbench::ui {

namespace {

Bundle bundleOf(const KeptRun &run)
{
    const RunOrigin &origin = run.origin;
    QJsonObject resources;
    const auto add = [&](const QString &kind, const QString &key, const QJsonValue &settings) {
        editObject(resources, kind, [&](QJsonObject &ofKind) { ofKind.insert(key, settings); });
    };
    for (const QString &name : origin.resources.keys())
        add(name.section(u'.', 0, 0), name.section(u'.', 1), origin.resources[name]);
    add(u"jobs"_s, run.record.job, origin.job);
    Bundle bundle{origin.bundleRoot, origin.syncRoot, origin.filePath, origin.bundleName, origin.target};
    bundle.config = std::make_shared<const yaml::Node>(nodeFor(QJsonObject{{u"resources"_s, resources}}));
    return bundle;
}

} // namespace

Result<KeptView> KeptView::load(const QString &reference)
{
    History history = TRY(History::open());
    const KeptRun run = TRY(history.load(reference));
    if (run.record.isAttached)
        return ofAttached(run);
    KeptView view{run, {bundleOf(run)}};
    view.plan.apply(parseScenario(run.origin.scenario.toUtf8(), {})
                        .value_or(ScenarioFile{Scenario::forJob(run.record.job)})
                        .scenario);
    // The stored settings are what really ran. The scenario cannot be checked without the rest of the bundle.
    view.plan.copy.settings = run.origin.settings;
    view.plan.copy.problems.clear();
    return view;
}

Result<KeptView> KeptView::ofArchive(const QString &file)
{
    return History::open().and_then([&](History history) { return importRun(history, file); }).and_then(load);
}

KeptView KeptView::ofClientRun(const ClientRun &run)
{
    KeptView view{.run = {run.record}, .client = run};
    view.run.origin.madeMs = run.record.startedMs;
    view.run.origin.job = run.settings;
    view.run.origin.scenario = u"# "_s + Tr::tr("Another client started this run, so it has no scenario.");
    view.plan.bundle.name = Tr::tr("Local workspace");
    view.plan.job = Job(run.settings);
    view.plan.copy.settings = run.settings;
    return view;
}

KeptView KeptView::ofAttached(const KeptRun &run)
{
    const QString fault = run.record.machineFault;
    const QString loss = !run.record.isInterrupted ? QString()
                         : fault.isEmpty()         ? Tr::tr("It was not followed to its end.")
                                                   : fault;
    KeptView view = ofClientRun({run.record, run.origin.job, {}, loss});
    view.run.labels = run.labels;
    view.plan.bundle.name = run.origin.bundleName.isEmpty() ? Tr::tr("Databricks") : run.origin.bundleName;
    return view;
}

KeptView KeptView::lost(const QString &cause) const
{
    KeptView view = *this;
    RunRecord &record = view.run.record;
    if (!hasEnded(record.result)) {
        markInterrupted(record);
        record.message = cause;
        record.durationMs = QDateTime::currentMSecsSinceEpoch() - record.startedMs;
    }
    if (view.client) {
        view.client->record = record;
        view.client->loss = cause;
    }
    return view;
}

} // namespace flowbench::ui
