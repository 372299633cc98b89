#include "core/run/runner/deployed_bundle.h"

#include "core/common/base/files.h"
#include "core/databricks/remote/deployed_settings.h"
#include "core/databricks/remote/scenario_variables.h"
#include "core/model/bundle/tree.h"
#include "core/run/client/local_workspace.h"
#include "core/run/deploy/deploy_state.h"
#include "core/run/deploy/workspace_files.h"

#include <QDir>

namespace flowbench {
namespace {

Result<Bundle> withDeployedResources(RestClient &rest, const ScenarioVariables &variables, const ResourceIds &ids)
{
    Bundle bundle = variables.wanted;
    yaml::Node config = *bundle.config;
    QList<Resource> deployed;
    for (const QString &kind : runnableKinds()) {
        yaml::Node kept = yaml::Node::map();
        const yaml::Node written = config[u"resources"][kind];
        for (const auto &[itsKind, key] : ids.keys()) {
            if (itsKind != kind)
                continue;
            const JsonResult settings = readDeployedSettings(rest, bundle, kind, key, ids);
            TRY(unlessMissing(settings));
            if (!settings)
                continue;
            deployed.append({kind, key, variables.appliedTo({kind, key, *settings})});
            kept.set(yaml::Node::scalar(key, written.keyLocation(key)), written[key]);
        }
        tree::put(config, u"resources."_s + kind, kept);
    }
    bundle.config = std::make_shared<const yaml::Node>(config);
    for (const Resource &resource : std::as_const(deployed))
        bundle = withResource(bundle, resource);
    return bundle;
}

ScenarioVariables variablesOf(const Bundle &bundle, const std::stop_token &stop)
{
    LoadOptions options = bundle.loadedWith;
    if (options.variables.isEmpty())
        return {bundle, bundle};
    options.variables = otherValues(options.variables);
    return {bundle, loadBundle(options, stop)};
}

Result<TextMap> downloadFiles(RestClient &rest, const DeployState &state, const QString &folder,
                              const std::stop_token &stop)
{
    TextMap files;
    for (const auto &[path, uploaded] : state.files.asKeyValueRange()) {
        if (stop.stop_requested())
            return cancelled();
        const QString file = folder + QDir::cleanPath(path);
        const Result<> copied =
            downloadFile(rest, uploaded).and_then([&](const QByteArray &content) { return writeFile(file, content); });
        if (copied)
            files.insert(path, file);
        else if (!unlessMissing(copied))
            return fail(copied.error());
    }
    return files;
}

} // namespace

Result<DeployedBundle> fetchDeployed(const Bundle &bundle, const Scenario &scenario, const QString &folder,
                                     const std::stop_token &stop)
{
    TRY(requireNoErrors(bundle.diagnostics));
    const auto workspace = TRY(LocalWorkspace::findOrStart(stop));
    RestClient &rest = workspace->rest();
    const DeployState state = TRY(readDeployState(rest, bundle));
    const Bundle deployed = TRY(withDeployedResources(rest, variablesOf(bundle, stop), state.ids()));
    if (!deployed.resourceKeys(scenario.runsPipelineAlone() ? u"pipelines"_s : u"jobs"_s).contains(scenario.job())) {
        return badInput(
            Tr::tr("'%1' is not deployed for the target '%2'. Run 'flowbench deploy', or leave out --no-deploy.")
                .arg(scenario.job(), bundle.target));
    }
    const TextMap files = TRY(downloadFiles(rest, state, folder, stop));
    return DeployedBundle{deployed, files, folder + QDir::cleanPath(bundle.filePath)};
}

} // namespace flowbench
