#include "core/common/base/nearest.h"
#include "core/model/bundle/merge.h"
#include "core/model/bundle/substitution.h"

namespace flowbench::loading {
namespace {

/// Returns the name of the target to load. If there is none, reports an error and returns an empty string.
QString chooseTarget(const Node &targets, const SourceLocation &place, Draft &draft)
{
    const QProcessEnvironment &environment = draft.options.environment;
    const QString wanted =
        draft.options.target.isEmpty() ? environment.value(u"DATABRICKS_BUNDLE_TARGET"_s) : draft.options.target;
    QStringList names = targets.keys();
    if (!wanted.isEmpty()) {
        if (names.contains(wanted))
            return wanted;
        draft.error(Tr::tr("The bundle has no target '%1'.").arg(wanted) + suggestion(wanted, names), place);
        return {};
    }
    if (names.size() > 1)
        names.removeIf([&](const QString &name) { return !tree::isTrue(targets[name][u"default"]); });
    if (names.size() == 1)
        return names.first();
    draft.error(names.isEmpty()
                    ? Tr::tr("No target has 'default: true', so choose one of: %1.").arg(targets.keys().join(u", "))
                    : Tr::tr("Several targets have 'default: true': %1.").arg(names.join(u", ")),
                place);
    return {};
}

/// Whether a target's map describes the variable, rather than being the value of a complex one.
bool describesVariable(const Node &given)
{
    const QStringList keys = given.keys();
    const QStringList fields{u"default"_s, u"type"_s, u"description"_s};
    return keys == QStringList{u"lookup"_s}
           || (given.contains(u"default")
               && std::all_of(keys.begin(), keys.end(), [&](const QString &key) { return fields.contains(key); }));
}

void overrideVariables(const Node &overrides, Draft &draft)
{
    Node variables = draft.config[u"variables"];
    for (const auto &[key, given] : overrides.entries()) {
        const QString name = key.text();
        if (!variables.contains(name)) {
            draft.error(Tr::tr("The target sets the variable '%1', which is not declared.").arg(name)
                            + suggestion(name, variables.keys()),
                        key.location());
            continue;
        }
        Node variable = variables[name];
        const bool described = describesVariable(given);
        if (described && given.contains(u"lookup")) {
            variable.set(u"lookup"_s, given[u"lookup"]);
            variable.remove(u"default");
        } else if (const Node value = described ? given[u"default"] : given; value.hasValue()) {
            variable.set(u"default"_s, value);
            variable.remove(u"lookup");
        }
        if (given.type() == Node::Type::Date) {
            draft.warn(Tr::tr("The Databricks CLI drops an unquoted date here. Write \"%1\".").arg(given.text()),
                       given.location());
        }
        variables.set(name, variable);
    }
    if (variables.hasValue())
        draft.config.set(u"variables"_s, variables);
}

void applyTarget(const Node &target, Draft &draft)
{
    Node &config = draft.config;
    const auto mergeInto = [&](QStringView path, const Node &value) {
        if (value.hasValue())
            tree::put(config, path, merge(tree::at(config, path), value, path.toString(), draft));
    };
    for (const QStringView section : std::initializer_list<QStringView>{
             u"bundle", u"workspace", u"artifacts", u"resources", u"sync", u"permissions", u"presets", u"python"})
        mergeInto(section, target[section]);
    mergeInto(u"bundle.mode", target[u"mode"]);
    mergeInto(u"bundle.git", target[u"git"]);
    mergeInto(u"bundle.cluster_id", tree::at(config, u"bundle.compute_id"));
    mergeInto(u"bundle.cluster_id", target[u"compute_id"]);
    mergeInto(u"bundle.cluster_id", target[u"cluster_id"]);
    if (target[u"run_as"].hasValue())
        config.set(u"run_as"_s, target[u"run_as"]);
    overrideVariables(target[u"variables"], draft);
}

void checkResourceKeys(Draft &draft)
{
    tree::edit(draft.config, u"resources.*", [&](Node &group) {
        for (const auto &[key, resource] : group.entries()) {
            if (resource.isNull())
                draft.error(Tr::tr("The resource '%1' is empty.").arg(key.text()), key.location());
            if (!findSubstitutions(key.text()).isEmpty())
                draft.error(Tr::tr("The resource key '%1' cannot hold a reference.").arg(key.text()), key.location());
        }
    });
}

} // namespace

bool selectTarget(Draft &draft)
{
    Node &config = draft.config;
    if (config.contains(u"targets") && config.contains(u"environments")) {
        draft.error(Tr::tr("'environments' is the old name of 'targets'. Use only one of the two."),
                    config.keyLocation(u"environments"));
    }
    const QString section = config.contains(u"targets") ? u"targets"_s : u"environments"_s;
    const SourceLocation place = config.keyLocation(section);
    Node targets = config[section];
    if (targets.entries().isEmpty())
        targets.set(u"default"_s, Node::map());
    config.remove(u"targets");
    config.remove(u"environments");

    draft.bundle.targets = targets.keys();
    const QString name = chooseTarget(targets, place, draft);
    if (name.isEmpty())
        return false;
    draft.bundle.target = name;
    draft.target = targets[name];
    applyTarget(draft.target, draft);
    tree::put(config, u"bundle.target", Node::scalar(name, targets.keyLocation(name)));
    tree::put(config, u"bundle.environment", Node::scalar(name, targets.keyLocation(name)));
    checkResourceKeys(draft);
    return true;
}

} // namespace flowbench::loading
