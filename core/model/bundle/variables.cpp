#include "core/common/base/nearest.h"
#include "core/model/bundle/draft.h"

#include <QFile>

namespace flowbench::loading {
namespace {

Node readOverrides(Draft &draft)
{
    const QString name = u".databricks/bundle/%1/variable-overrides.json"_s.arg(draft.bundle.target);
    const QString path = draft.bundle.root + u'/' + name;
    if (!QFile::exists(path))
        return {};
    draft.bundle.configFiles.append(path);
    const Result<Node> parsed = yaml::parseFile(path, name);
    if (!parsed)
        draft.error(parsed.error().message, parsed.error().location);
    else if (!parsed->isMap())
        draft.error(Tr::tr("This file must hold one JSON object, of variable names and values."), {name, 1});
    return parsed.value_or(Node());
}

/// Returns a missing node for a lookup, or when nothing gives the variable a value.
Node valueFor(const yaml::Entry &declared, const Node &overrides, Draft &draft)
{
    const auto &[key, variable] = declared;
    const QString name = key.text();
    const QString environmentName = u"BUNDLE_VAR_"_s + name;
    const LoadOptions &options = draft.options;
    if (options.variables.contains(name) || options.environment.contains(environmentName)) {
        if (variable[u"type"].text() != u"complex")
            return Node::scalar(options.variables.value(name, options.environment.value(environmentName)),
                                key.location());
        draft.error(Tr::tr("The variable '%1' is complex, so --var and %2 cannot set it.").arg(name, environmentName),
                    key.location());
    }
    if (variable[u"lookup"].hasValue())
        return {};
    const Node value = overrides[name].hasValue() ? overrides[name] : variable[u"default"];
    if (!value.hasValue()) {
        draft.error(Tr::tr("The variable '%1' has no value. Give it a default, or set it with --var %1=VALUE or %2.")
                        .arg(name, environmentName),
                    key.location());
        return {};
    }
    return value;
}

} // namespace

void assignVariables(Draft &draft)
{
    Node variables = draft.config[u"variables"];
    for (const QString &name : draft.options.variables.keys()) {
        if (!variables.contains(name)) {
            draft.error(Tr::tr("The bundle has no variable '%1'.").arg(name) + suggestion(name, variables.keys()),
                        draft.config.keyLocation(u"variables"));
        }
    }
    const Node overrides = readOverrides(draft);
    for (const yaml::Entry &declared : variables.entries()) {
        Node variable = declared.value.isMap() ? declared.value : Node::map(declared.key.location());
        variable.remove(u"value");
        if (const Node value = valueFor(declared, overrides, draft); value.hasValue())
            variable.set(u"value"_s, value);
        variables.set(declared.key, variable);
    }
    if (variables.hasValue())
        draft.config.set(u"variables"_s, variables);
}

} // namespace flowbench::loading
