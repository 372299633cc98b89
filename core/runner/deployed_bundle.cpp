#include "core/runner/deployed_bundle.h"

#include "core/base/files.h"
#include "core/bundle/tree.h"
#include "core/client/local_workspace.h"
#include "core/deploy/deploy_state.h"
#include "core/deploy/resource_calls.h"
#include "core/deploy/workspace_files.h"
#include "core/scenario/values.h"

#include <QDir>

namespace flowbench {
namespace {

/// The field by which a task names one, for each kind that a run copies.
TextMap idFields()
{
    return {{u"jobs"_s, u"job_id"_s}, {u"pipelines"_s, u"pipeline_id"_s}, {u"alerts"_s, u"alert_id"_s}};
}

yaml::Node withReferences(yaml::Node job, const DeployState &state)
{
    tree::editTasks(job, [&](yaml::Node &task) {
        for (const CreatedResource &other : state.resources) {
            if (!idFields().contains(other.kind))
                continue;
            tree::edit(task, u"*."_s + idFields().value(other.kind), [&](yaml::Node &id) {
                if (id.text() == other.id)
                    id = yaml::Node::scalar(u"${resources.%1.%2.id}"_s.arg(other.kind, other.key));
            });
        }
    });
    return job;
}

Result<Bundle> withDeployedResources(RestClient &rest, Bundle bundle, const DeployState &state)
{
    yaml::Node config = *bundle.config;
    for (const QString &kind : idFields().keys()) {
        yaml::Node resources = yaml::Node::map();
        for (const CreatedResource &resource : state.resources) {
            if (resource.kind != kind)
                continue;
            Result<QJsonObject> settings = ResourceCalls(rest).read(kind, resource.id);
            if (const Result<> read = unlessMissing(settings); !read)
                return fail(read.error());
            if (!settings)
                continue;
            settings->remove(u"id");
            resources.set(yaml::Node::scalar(resource.key, bundle.locate({u"resources"_s, kind, resource.key})),
                          withReferences(nodeFor(*settings), state));
        }
        tree::put(config, u"resources."_s + kind, resources);
    }
    bundle.config = std::make_shared<const yaml::Node>(config);
    return bundle;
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
    const auto workspace =
        requireNoErrors(bundle.diagnostics).and_then([&] { return LocalWorkspace::findOrStart(stop); });
    if (!workspace)
        return fail(workspace.error());
    RestClient &rest = (*workspace)->rest();
    const Result<DeployState> state = readDeployState(rest, bundle);
    const Result<Bundle> deployed =
        state.and_then([&](const DeployState &read) { return withDeployedResources(rest, bundle, read); });
    if (!deployed)
        return fail(deployed.error());
    if (!deployed->resourceKeys(scenario.runsPipelineAlone() ? u"pipelines"_s : u"jobs"_s).contains(scenario.job())) {
        return badInput(
            Tr::tr("'%1' is not deployed for the target '%2'. Run 'flowbench deploy', or leave out --no-deploy.")
                .arg(scenario.job(), bundle.target));
    }
    return downloadFiles(rest, *state, folder, stop).map([&](const TextMap &files) {
        return DeployedBundle{*deployed, files, folder + QDir::cleanPath(bundle.filePath)};
    });
}

} // namespace flowbench
