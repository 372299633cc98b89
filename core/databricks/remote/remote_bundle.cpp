#include "core/databricks/remote/remote_bundle.h"

#include "core/databricks/remote/cli_deploy.h"
#include "core/databricks/remote/deployed_settings.h"
#include "core/databricks/remote/drift.h"
#include "core/databricks/remote/scenario_variables.h"
#include "core/databricks/remote/settings_changes.h"
#include "core/databricks/remote/workspace_loader.h"
#include "core/model/bundle/tree.h"
#include "core/run/deploy/resource_references.h"

namespace flowbench {
namespace {

QString unknownIdText(const QStringList &references)
{
    return Tr::tr("The deployment does not tell what %1 stands for.").arg(references.join(u", "));
}

class Fetch {
public:
    Fetch(const Connection &connection, const Bundle &local, const Scenario &scenario, const DeployRequest &request,
          const std::stop_token &stop)
        : m_connection(connection), m_local(local), m_scenario(scenario), m_request(request), m_stop(stop),
          m_rest(connection, stop)
    {
    }

    [[nodiscard]] Result<RemoteBundle> run()
    {
        TRY(requireTargetHost(m_connection, m_local));
        TRY(load());
        m_warnings += TRY(m_variables.check(m_scenario));
        TRY(m_request.deploysFirst ? deploy() : Result<>());
        m_record = TRY(readDeploymentRecord(m_rest, wanted()));
        TRY(readUsedResources());
        const QStringList drift =
            TRY(m_request.deploysFirst ? QStringList() : driftWarnings(m_rest, wanted(), m_record, m_used, m_stop));
        RemoteBundle remote{wanted(), m_record.ids, m_warnings + drift};
        for (const Resource &resource : std::as_const(m_used))
            remote.bundle = withResource(remote.bundle, resource);
        return requireResolvedIds(remote.bundle).map([&] { return remote; });
    }

private:
    [[nodiscard]] const Bundle &wanted() const { return m_variables.wanted; }

    [[nodiscard]] Result<> load()
    {
        WorkspaceLoader loader(m_rest, m_stop);
        LoadOptions options = m_local.loadedWith;
        options.variables.insert(m_scenario.variables());
        const TextMap all = options.variables;
        const Bundle with = TRY(loader.load(options));
        TRY(requireNoErrors(with.diagnostics));
        options.variables = deployVariables(options);
        // Without a deploy, a lookup that the scenario replaces need not match anything.
        const Bundle without = TRY(options.variables == all ? with
                                   : m_request.deploysFirst ? loader.load(options)
                                                            : loader.loadWithoutAsking(options));
        m_variables = {with, without};
        if (!m_request.deploysFirst && !all.isEmpty()) {
            options.variables = otherValues(all);
            m_variables.probe = loader.loadWithoutAsking(options);
        }
        return {};
    }

    [[nodiscard]] Result<> deploy() const
    {
        const Bundle &bundle = m_variables.without;
        if (const Result<> sound = requireNoErrors(bundle.diagnostics); !sound) {
            return badInput(Tr::tr("A deploy does not get the scenario's variables. %1").arg(sound.error().message),
                            sound.error().location);
        }
        return deployWithCli(m_connection, bundle, deployVariables(m_local.loadedWith), m_request, m_stop);
    }

    /// Reads only the resources that the run uses, since a user may not be allowed to see every job of the bundle.
    [[nodiscard]] Result<> readUsedResources()
    {
        const QList<ResourceName> uncopied = usedAsDeployed(m_scenario, wanted());
        QList<ResourceName> waiting = resourcesNamedBy(m_scenario);
        for (QSet<ResourceName> seen; !waiting.isEmpty();) {
            const ResourceName name = waiting.takeFirst();
            if (seen.contains(name) || !runnableKinds().contains(name.first))
                continue;
            seen.insert(name);
            const JsonResult settings = readDeployedSettings(m_rest, wanted(), name.first, name.second, m_record.ids);
            if (!settings)
                return fail(unreadable(name, settings.error()));
            Resource resource{name.first, name.second, *settings};
            if (!uncopied.contains(name))
                resource.settings = m_variables.appliedTo(resource);
            m_used.append(resource);
            waiting += resourcesNamedIn(resource.settings);
        }
        return {};
    }

    [[nodiscard]] Error unreadable(const ResourceName &name, const Error &error) const
    {
        const SourceLocation place = wanted().locate({u"resources"_s, name.first, name.second});
        if (error.kind != Error::Kind::NotFound)
            return {error.kind, Tr::tr("The deployed '%1' cannot be read. %2").arg(name.second, error.message), place};
        const QString fact = Tr::tr("'%1' is not deployed for the target '%2' at %3, as %4.")
                                 .arg(name.second, wanted().target, m_connection.host.toString(), wanted().user);
        return {Error::Kind::BadInput,
                m_request.deploysFirst ? fact
                                       : fact + u' ' + Tr::tr("Deploy it, or use --deploy in place of --no-deploy."),
                place};
    }

    /// Rejects unresolved ids. A local run uses a placeholder id, but here that could match someone's real resource.
    [[nodiscard]] Result<> requireResolvedIds(const Bundle &bundle) const
    {
        for (const Resource &resource : m_used) {
            const SourceLocation place = bundle.locate({u"resources"_s, resource.kind, resource.key});
            if (const QStringList libraries = localLibraries(resource.settings); !libraries.isEmpty()) {
                return badInput(Tr::tr("The variables cannot be applied to '%1', since its deployed libraries do not "
                                       "line up with %2. Deploy it first.")
                                    .arg(resource.key, libraries.join(u", ")),
                                place);
            }
            const DeployedResource trial = TRY(deployedResource(bundle, {}, resource, m_record.ids));
            if (!trial.unknownIds.isEmpty())
                return badInput(unknownIdText(trial.unknownIds), place);
        }
        Result<> outcome;
        const auto checkText = [&](const yaml::Node &scalar) {
            ResourceReferences references(bundle, m_record.ids);
            if (outcome && references.resolve(scalar.text()) && !references.unknownIds().isEmpty())
                outcome = badInput(unknownIdText(references.unknownIds()), scalar.location());
            return yaml::Node();
        };
        for (const QString &key : m_scenario.own.keys() + m_scenario.defaults.keys())
            std::ignore = tree::mapScalars(m_scenario.at({key}), checkText);
        return outcome;
    }

    const Connection &m_connection;
    const Bundle &m_local;
    const Scenario &m_scenario;
    const DeployRequest &m_request;
    std::stop_token m_stop;
    RestClient m_rest;
    ScenarioVariables m_variables;
    DeploymentRecord m_record;
    QList<Resource> m_used;
    QStringList m_warnings;
};

} // namespace

Result<RemoteBundle> bundleOnWorkspace(const Connection &connection, const Bundle &local, const Scenario &scenario,
                                       const DeployRequest &request, const std::stop_token &stop)
{
    return Fetch(connection, local, scenario, request, stop).run();
}

} // namespace flowbench
