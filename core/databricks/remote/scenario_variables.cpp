#include "core/databricks/remote/scenario_variables.h"

#include "core/databricks/remote/deployed_settings.h"
#include "core/databricks/remote/settings_changes.h"
#include "core/model/bundle/substitution.h"
#include "core/model/bundle/tree.h"
#include "core/model/scenario/scenario_spec.h"
#include "core/model/scenario/values.h"
#include "core/run/deploy/resource_calls.h"

namespace flowbench {
namespace {

/// Resolves references to other resources, except their ids, since those resources' names may depend on variables too.
QJsonObject writtenSettings(const Bundle &bundle, const ResourceName &name)
{
    const QJsonObject settings = bundle.resourceSettings(name.first, name.second);
    ResourceIds references;
    for (const ResourceName &other : resourcesNamedIn(settings))
        references.insert(other, u"${resources.%1.%2.id}"_s.arg(other.first, other.second));
    return withReferencesResolved(settings, bundle, references);
}

QList<ResourceName> withAllTheyName(QList<ResourceName> names, const Bundle &bundle)
{
    for (qsizetype next = 0; next < names.size(); ++next) {
        for (const ResourceName &other :
             resourcesNamedIn(bundle.resourceSettings(names[next].first, names[next].second))) {
            if (!names.contains(other))
                names.append(other);
        }
    }
    return names;
}

class Check {
public:
    Check(const Bundle &wanted, const Bundle &without, const Scenario &scenario)
        : m_wanted(wanted), m_without(without), m_scenario(scenario),
          m_used(withAllTheyName(resourcesNamedBy(scenario), wanted)), m_uncopied(usedAsDeployed(scenario, wanted))
    {
        const TextMap variables = scenario.variables();
        for (const auto &[name, value] : variables.asKeyValueRange()) {
            if (const yaml::Node own = (*without.config)[u"variables"][name][u"value"];
                own.isMissing() || own.text() != value)
                m_changing.append(name);
        }
    }

    [[nodiscard]] Result<QStringList> run() const
    {
        if (m_changing.isEmpty())
            return {};
        for (const QString &section : {u"workspace"_s, u"sync"_s, u"artifacts"_s}) {
            if ((*m_wanted.config)[section].toJson() != (*m_without.config)[section].toJson())
                return refusal(Tr::tr("'%1' of the bundle, which only a deploy can apply").arg(section));
        }
        QStringList warnings;
        for (const QString &kind : (*m_wanted.config)[u"resources"].keys()) {
            for (const QString &key : m_wanted.resourceKeys(kind)) {
                TRY(checkResource({kind, key}, warnings));
            }
        }
        return warnings;
    }

private:
    [[nodiscard]] Result<> checkResource(const ResourceName &name, QStringList &warnings) const
    {
        const auto &[kind, key] = name;
        const bool isUsed = m_used.contains(name);
        const QString label = u"resources.%1.%2"_s.arg(kind, key);
        const QJsonObject after = writtenSettings(m_wanted, name);
        const QJsonObject before = writtenSettings(m_without, name);
        // The run creates its scratch schema itself.
        const bool isScratch = catalogName({kind, key, after}) == m_scenario.placement.scratch.toLower();
        if (before == after || isScratch || (!isUsed && runnableKinds().contains(kind)))
            return {};
        if (!isUsed) {
            warnings.append(Tr::tr("%1 stays as it is deployed, whatever the scenario's variables (%2) say.")
                                .arg(label, m_changing.join(u", ")));
            return {};
        }
        if (m_uncopied.contains(name))
            return refusal(Tr::tr("%1, which this run uses as it is deployed").arg(label));
        if (localLibraries(before) != localLibraries(after))
            return refusal(Tr::tr("the local libraries of %1, which only a deploy uploads").arg(label));
        return {};
    }

    [[nodiscard]] tl::unexpected<Error> refusal(const QString &what) const
    {
        return badInput(Tr::tr("The scenario's variables (%1) change %2. A scenario never changes what is deployed, so "
                               "set that value in a target or with --var.")
                            .arg(m_changing.join(u", "), what),
                        m_scenario.locate({u"variables"_s, m_changing.first()}));
    }

    const Bundle &m_wanted;
    const Bundle &m_without;
    const Scenario &m_scenario;
    QList<ResourceName> m_used;
    QList<ResourceName> m_uncopied;
    QStringList m_changing;
};

} // namespace

QList<ResourceName> resourcesNamedIn(const QJsonValue &settings)
{
    QList<ResourceName> names;
    for (const Substitution &reference : findSubstitutions(QString::fromUtf8(compactJson(settings)))) {
        const ResourceName name{reference.path.value(1), reference.path.value(2)};
        if (reference.path.first() == u"resources" && !names.contains(name))
            names.append(name);
    }
    return names;
}

QList<ResourceName> resourcesNamedBy(const Scenario &scenario)
{
    QList<ResourceName> names{{scenario.runsPipelineAlone() ? u"pipelines"_s : u"jobs"_s, scenario.job()}};
    for (const QString &key : ScenarioSpec::read(scenario).helperJobs())
        names.append({u"jobs"_s, key});
    return names + resourcesNamedIn(QJsonArray{scenario.own.toJson(), scenario.defaults.toJson().toObject()});
}

QList<ResourceName> usedAsDeployed(const Scenario &scenario, const Bundle &bundle)
{
    const ScenarioSpec spec = ScenarioSpec::read(scenario);
    const bool copiesChildren = spec.children != ScenarioSpec::Children::Warn;
    QList<ResourceName> names;
    for (const auto &[kind, key] : withAllTheyName(resourcesNamedBy(scenario), bundle)) {
        if (kind != u"jobs" && (kind != u"pipelines" || !spec.copiesPipelines))
            names.append({kind, key});
        for (const QString &child : copiesChildren ? QStringList() : calledJobs(bundle.resourceSettings(kind, key)))
            names.append({u"jobs"_s, child});
    }
    return withAllTheyName(names, bundle);
}

TextMap deployVariables(const LoadOptions &options)
{
    TextMap variables = options.commandLineVariables;
    variables.removeIf([](const TextMap::iterator &variable) { return variable->contains(u"${scratch"); });
    return variables;
}

TextMap otherValues(TextMap variables)
{
    // Append a digit, so that a numeric value stays numeric.
    for (QString &value : variables)
        value += u'1';
    return variables;
}

Result<QStringList> ScenarioVariables::check(const Scenario &scenario) const
{
    return Check(wanted, without, scenario).run();
}

QJsonObject ScenarioVariables::appliedTo(const Resource &deployed) const
{
    const ResourceName name{deployed.kind, deployed.key};
    const QJsonObject after = writtenSettings(wanted, name);
    QJsonObject settings = deployed.settings;
    for (const Bundle &other : {without, probe.value_or(wanted)}) {
        if (const QJsonObject before = writtenSettings(other, name); !before.isEmpty() && !after.isEmpty())
            settings = withChanges(settings, before, after);
    }
    return settings;
}

} // namespace flowbench
