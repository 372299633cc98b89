#include "core/model/scenario/controls/copy_draft.h"
#include "core/model/scenario/values.h"

namespace flowbench::controls {

namespace {

/// Returns the pipelines used by this job, by the jobs of `given` and `teardown`, and by the jobs that those start.
QStringList pipelinesUsed(const CopyDraft &draft, const QJsonObject &own)
{
    if (draft.bundle.resourceKeys(u"pipelines"_s).isEmpty())
        return {};
    QStringList jobs = draft.spec().helperJobs() + draft.bundle.keysReferredTo(u"jobs"_s, own);
    QJsonArray all{own};
    for (qsizetype next = 0; next < jobs.size(); ++next) {
        all.append(draft.bundle.jobSettings(jobs[next]));
        jobs += draft.bundle.keysReferredTo(u"jobs"_s, all.last());
        jobs.removeDuplicates();
    }
    return draft.bundle.keysReferredTo(u"pipelines"_s, all);
}

QJsonObject copied(const CopyDraft &draft, QJsonObject spec)
{
    // The copy must not start by itself, send notifications, or be mistaken for the deployed pipeline.
    for (const QString &key : u"id deployment continuous trigger restart_window notifications event_log"_s.split(u' '))
        spec.remove(key);
    if (draft.spec().runAs.text() != u"keep")
        spec.remove(u"run_as");
    spec.insert(u"development", true);
    // On Databricks the pipeline's own schema holds the deployed tables, so the copy defaults to the scratch schema.
    const Placement &placement = draft.scenario.placement;
    const QString usual = placement.isRemote ? placement.scratch : QString();
    if (const QString schema = draft.spec().schema.value_or(usual); !schema.isEmpty()) {
        spec.remove(u"storage");
        spec.insert(u"catalog", schema.section(u'.', 0, 0));
        spec.insert(spec.contains(u"target") ? u"target"_s : u"schema"_s, schema.section(u'.', 1));
    }
    TextMap configuration = toTextMap(spec.value(u"configuration"));
    configuration.insert(draft.spec().configuration);
    if (!configuration.isEmpty())
        spec.insert(u"configuration", toJsonObject(configuration));
    return spec;
}

} // namespace

void copyPipelines(CopyDraft &draft)
{
    const bool asDeployed = !draft.spec().copiesPipelines;
    const QString kind = u"pipelines"_s;
    for (const QString &key : pipelinesUsed(draft, draft.copy.settings)) {
        const QJsonObject spec = draft.bundle.resourceSettings(kind, key);
        draft.copy.pipelines.insert(key, asDeployed ? spec : copied(draft, spec));
    }
    for (const QString &control : {u"schema"_s, u"configuration"_s}) {
        if (!draft.scenario.own[control].hasValue())
            continue;
        if (asDeployed)
            draft.refuse({control},
                         Tr::tr("'%1' changes the copy of a pipeline, and with pipelines: deployed there is none.")
                             .arg(control));
        else if (pipelinesUsed(draft, draft.copy.outline.settings()).isEmpty())
            draft.refuse({control},
                         Tr::tr("'%1' is for pipelines, and this scenario runs none of the bundle's.").arg(control));
    }
    static const QRegularExpression twoParts(uR"(\A[^.\s`]+\.[^.\s`]+\z)"_s);
    if (const std::optional<QString> schema = draft.spec().schema; schema && !schema->contains(twoParts))
        draft.refuse({u"schema"_s}, Tr::tr("Name '%1' as %2.").arg(*schema, u"catalog.schema"_s));
}

} // namespace flowbench::controls
