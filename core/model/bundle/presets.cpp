#include "core/common/base/nearest.h"
#include "core/model/bundle/draft.h"

namespace flowbench::loading {
namespace {

using tree::at;

QString shortName(const Draft &draft)
{
    return at(draft.config, u"workspace.current_user.short_name").text();
}

void checkDevelopment(Draft &draft)
{
    for (const QStringView field : std::initializer_list<QStringView>{
             u"presets.name_prefix", u"workspace.root_path", u"workspace.file_path", u"workspace.artifact_path",
             u"workspace.state_path", u"workspace.resource_path"}) {
        const Node value = at(draft.config, field);
        const QString text = value.text();
        // Skip a value with an unresolved reference: it is either reported elsewhere or gets its value later.
        if (text.isEmpty() || text.contains(u"${") || text.contains(draft.bundle.user)
            || text.contains(shortName(draft)))
            continue;
        draft.error(Tr::tr("In development mode '%1' must hold the user's name, which is %2 here. If the name in "
                           "'%3' is yours, give it with --user, or as 'user' under [workspace] in settings.ini.")
                        .arg(field, draft.bundle.user, text),
                    value.location());
        break;
    }
    if (const Node pause = at(draft.config, u"presets.trigger_pause_status"); pause.text() == u"UNPAUSED")
        draft.error(Tr::tr("In development mode 'trigger_pause_status' cannot be UNPAUSED."), pause.location());
}

void checkProduction(const Node &mode, Draft &draft)
{
    for (const auto &[key, pipeline] : at(draft.config, u"resources.pipelines").entries()) {
        if (tree::isTrue(pipeline[u"development"])) {
            draft.error(Tr::tr("In production mode the pipeline '%1' cannot have 'development: true'.").arg(key.text()),
                        pipeline[u"development"].location());
        }
    }
    const QList<yaml::Entry> jobs = at(draft.config, u"resources.jobs").entries();
    const bool allRunAs =
        std::all_of(jobs.begin(), jobs.end(), [](const yaml::Entry &job) { return job.value.contains(u"run_as"); });
    if (!tree::isSet(at(draft.target, u"workspace.root_path")) && !allRunAs && !isServicePrincipal(draft.bundle.user)) {
        draft.error(
            Tr::tr("A target in production mode must set 'workspace.root_path', unless every job has 'run_as'."),
            mode.location());
    }
}

void applyMode(Draft &draft)
{
    const Node mode = at(draft.config, u"bundle.mode");
    if (mode.text() == u"production") {
        checkProduction(mode, draft);
    } else if (mode.text() == u"development") {
        checkDevelopment(draft);
        const SourceLocation place = mode.location();
        Node &config = draft.config;
        tree::putDefault(config, u"presets.name_prefix", Node::scalar(u"[dev %1] "_s.arg(shortName(draft)), place));
        tree::putDefault(config, u"presets.tags.dev", Node::scalar(shortName(draft), place));
        tree::putDefault(config, u"presets.jobs_max_concurrent_runs", tree::plain(u"4"_s, place));
        tree::putDefault(config, u"presets.trigger_pause_status", Node::scalar(u"PAUSED"_s, place));
        tree::putDefault(config, u"presets.pipelines_development", tree::plain(u"true"_s, place));
    } else if (tree::isSet(mode)) {
        draft.error(Tr::tr("The mode '%1' is unknown.").arg(mode.text())
                        + suggestion(mode.text(), {u"development"_s, u"production"_s}),
                    mode.location());
    }
}

void prefixName(Node &resource, const QString &prefix, const QString &field = u"name"_s)
{
    if (const Node name = resource[field]; !prefix.isEmpty())
        resource.set(field, Node::scalar(prefix + name.text(), name.location()));
}

void nameAndTag(Node &resource, const Node &presets)
{
    prefixName(resource, presets[u"name_prefix"].text());
    for (const auto &[key, value] : presets[u"tags"].entries()) {
        if (Node tags = resource[u"tags"]; !tags.contains(key.text())) {
            tags.set(key, value);
            resource.set(u"tags"_s, tags);
        }
    }
}

/// If `schemaField` names one of the bundle's schemas, replaces it with a reference, so that it follows a name prefix.
void referToSchema(Node &resource, QStringView catalogField, QStringView schemaField, const Node &schemas)
{
    const Node named = resource[schemaField];
    for (const auto &[key, schema] : schemas.entries()) {
        if (tree::isSet(named) && schema[u"name"].text() == named.text()
            && schema[u"catalog_name"].text() == resource[catalogField].text()) {
            tree::put(resource, schemaField,
                      Node::scalar(u"${resources.schemas.%1.name}"_s.arg(key.text()), named.location()));
            return;
        }
    }
}

void prefixSchemas(const QString &prefix, Node &config)
{
    const Node schemas = at(config, u"resources.schemas");
    tree::edit(config, u"resources.pipelines.*", [&](Node &pipeline) {
        referToSchema(pipeline, u"catalog", u"schema", schemas);
        referToSchema(pipeline, u"catalog", u"target", schemas);
    });
    tree::edit(config, u"resources.volumes.*",
               [&](Node &volume) { referToSchema(volume, u"catalog_name", u"schema_name", schemas); });
    if (tree::isTrue(at(config, u"experimental.skip_name_prefix_for_schema")))
        return;
    const QString separator = prefix.trimmed().endsWith(u']') ? u"_"_s : QString();
    tree::edit(config, u"resources.schemas.*",
               [&](Node &schema) { prefixName(schema, normalisedName(prefix) + separator); });
}

} // namespace

void applyPresets(Draft &draft)
{
    applyMode(draft);
    const Node presets = draft.config[u"presets"];
    const Node pause = presets[u"trigger_pause_status"];
    if (pause.hasValue() && pause.text() != u"PAUSED" && pause.text() != u"UNPAUSED")
        draft.error(Tr::tr("'trigger_pause_status' must be PAUSED or UNPAUSED."), pause.location());

    tree::edit(draft.config, u"resources.jobs.*", [&](Node &job) {
        nameAndTag(job, presets);
        if (const Node runs = presets[u"jobs_max_concurrent_runs"]; runs.hasValue())
            tree::putDefault(job, u"max_concurrent_runs", runs);
        for (const QStringView trigger : std::initializer_list<QStringView>{u"schedule", u"trigger", u"continuous"}) {
            tree::edit(job, trigger, [&](Node &settings) {
                tree::putDefault(settings, u"pause_status", pause.hasValue() ? pause : Node::scalar(u"UNPAUSED"_s));
            });
        }
    });
    tree::edit(draft.config, u"resources.pipelines.*", [&](Node &pipeline) {
        nameAndTag(pipeline, presets);
        if (const Node development = presets[u"pipelines_development"]; tree::isTrue(development))
            pipeline.set(u"development"_s, development);
        if (pause.text() == u"PAUSED")
            pipeline.remove(u"continuous");
    });
    tree::edit(draft.config, u"resources.alerts.*", [&](Node &alert) {
        prefixName(alert, presets[u"name_prefix"].text(), u"display_name"_s);
        if (pause.hasValue() && tree::isSet(at(alert, u"schedule.quartz_cron_schedule")))
            tree::putDefault(alert, u"schedule.pause_status", pause);
    });
    prefixSchemas(presets[u"name_prefix"].text(), draft.config);
}

} // namespace flowbench::loading
