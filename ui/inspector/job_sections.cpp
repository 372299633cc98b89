#include "core/scenario/shape.h"
#include "ui/inspector/fields.h"

#include <QJsonArray>

namespace flowbench::ui {
namespace {

using Reads = Fields::Reads;

Form runFields(const JobPlan &plan)
{
    const Fields make(plan);
    return {
        make.optional(plan.inStep({u"name"_s}), Tr::tr("Name"), Tr::tr("What this run shows"), Reads::Text),
        make.optional({u"timeout"_s}, Tr::tr("Timeout of the run"), Tr::tr("As in the job, or such as 5m")),
        make.optional({u"stop_after"_s}, Tr::tr("Stop after"), Tr::tr("Never, or such as 30s")),
        make.choice({u"strict"_s}, Tr::tr("Missing schemas, volumes and samples"),
                    {{u"false"_s, Tr::tr("Supply")}, {u"true"_s, Tr::tr("Fail (strict)")}}),
        make.choice({u"network"_s}, Tr::tr("Connections to other machines"),
                    {{u"deny"_s, Tr::tr("Deny")}, {u"allow"_s, Tr::tr("Allow")}}),
        make.flag({u"queue"_s}, Tr::tr("Queue"), Tr::tr("As in the job")),
        make.choice({u"disable_auto_optimization"_s}, Tr::tr("Hidden retry of serverless tasks"),
                    {{u"true"_s, Tr::tr("Off")}, {u"false"_s, Tr::tr("As in the job")}}),
        make.choice({u"children"_s}, Tr::tr("Child jobs"),
                    {{u"copy"_s, Tr::tr("Copy")}, {u"warn"_s, Tr::tr("Deployed")}, {u"refuse"_s, Tr::tr("Refuse")}}),
        make.choice({u"side_effects"_s}, Tr::tr("Notifications and subscriptions"),
                    {{u"neutralise"_s, Tr::tr("Off")}, {u"keep"_s, Tr::tr("Keep")}})};
}

Form accessFields(const JobPlan &plan)
{
    const Fields make(plan);
    Form fields{make.optional({u"run_as"_s}, Tr::tr("Run as"), Tr::tr("You, or keep, a user, an id, a group")),
                make.optional({u"permissions"_s}, Tr::tr("Permissions"), Tr::tr("None, or keep, or a list"))};
    fields.last().example = u"[{group_name: users, level: CAN_VIEW}]"_s;
    return fields;
}

Form environmentsFields(const JobPlan &plan)
{
    const Fields make(plan);
    const JsonPath map{u"environments"_s};
    QStringList keys;
    for (const QJsonValue environment : plan.job.settings().value(u"environments").toArray())
        keys.append(environment[u"environment_key"].toString());
    const QStringList written = plan.scenario.at(map).keys();
    Form fields;
    for (const QString &key : written) {
        const JsonPath path = map + JsonPath{key};
        fields.append(make.entryName(map, written.indexOf(key),
                                     keys.contains(key) ? Tr::tr("Environment") : Tr::tr("New environment")));
        for (const QString &name : environmentFields()) {
            const bool isCommon =
                name == u"environment_version" || name == u"dependencies" || name == u"base_environment";
            const bool isList = name.endsWith(u"dependencies");
            if (isCommon || plan.scenario.at(path).contains(name))
                fields.append(make.optional(path + JsonPath{name}, name,
                                            isList ? Tr::tr("Unchanged, or [a, b]") : Tr::tr("Unchanged"),
                                            isList ? Reads::Value : Reads::Text));
        }
    }
    fields.append(make.adder(map, Tr::tr("Change or add one by its key"), yaml::Node::map()));
    if (!keys.isEmpty())
        fields.last().hint = Tr::tr("The job has: %1").arg(keys.join(u", "));
    return fields;
}

} // namespace

Form jobSections(const JobPlan &plan)
{
    const Fields make(plan);
    const auto splitPath = [](const QString &text) { return text.split(u'.', Qt::SkipEmptyParts); };
    Form patch = make.tree({u"patch"_s}, Tr::tr("Add a setting, such as tags.team"), splitPath);
    patch.last().hint = Tr::tr("Applied last. Tasks go by key: tasks.KEY.FIELD. A null removes.");
    return {
        section(u"only"_s, Tr::tr("Only some tasks"),
                make.list(plan.inStep({u"only"_s}), Tr::tr("Selection %1"), Tr::tr("Add key, +key, key+ or +key+"))),
        section(u"run"_s, Tr::tr("Run settings"), runFields(plan)),
        section(u"dependencies"_s, Tr::tr("Extra dependencies"),
                make.list({u"extra_dependencies"_s}, Tr::tr("Dependency %1"), Tr::tr("Add a requirement or ./wheel"))),
        section(u"environments"_s, Tr::tr("Environments"), environmentsFields(plan)),
        section(u"access"_s, Tr::tr("Identity and access"), accessFields(plan)),
        section(u"patch"_s, Tr::tr("Patch"), patch)};
}

} // namespace flowbench::ui
