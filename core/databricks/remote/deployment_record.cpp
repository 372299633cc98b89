#include "core/databricks/remote/deployment_record.h"

#include "core/common/base/yaml.h"
#include "core/run/deploy/deploy_state.h"
#include "core/run/deploy/workspace_files.h"

namespace flowbench {
namespace {

QString stateFile(const Bundle &bundle, const QString &name)
{
    return workspacePath(bundle, u"state_path") + u'/' + name;
}

/// Returns an empty object if there is no such file.
JsonResult readStateFile(RestClient &rest, const Bundle &bundle, const QString &name)
{
    const Result<QByteArray> content = downloadFile(rest, stateFile(bundle, name));
    if (!content)
        return unlessMissing(content).map([] { return QJsonObject(); });
    const QJsonObject json = parseJson(*content).value_or(QJsonValue()).toObject();
    if (json.isEmpty())
        return fail(Error::Kind::Io, Tr::tr("%1 in the workspace is damaged.").arg(stateFile(bundle, name)));
    return json;
}

ResourceIds idsOfDirectEngine(const QJsonObject &file)
{
    ResourceIds ids;
    const QJsonObject state = file[u"state"].toObject();
    for (const QString &name : state.keys()) {
        // Longer names are those of a resource's permissions or grants.
        if (const QStringList path = name.split(u'.'); path.size() == 3)
            ids.insert({path[1], path[2]}, plainText(state[name][u"__id__"]));
    }
    return ids;
}

ResourceIds idsOfTerraform(const QJsonObject &file)
{
    const TextMap irregularKinds{{u"alert_v2"_s, u"alerts"_s},
                                 {u"sql_endpoint"_s, u"sql_warehouses"_s},
                                 {u"mlflow_model"_s, u"models"_s},
                                 {u"mlflow_experiment"_s, u"experiments"_s},
                                 {u"model_serving"_s, u"model_serving_endpoints"_s}};
    ResourceIds ids;
    for (const QJsonValue resource : file[u"resources"].toArray()) {
        const QString type = resource[u"type"].toString().section(u'_', 1);
        if (resource[u"mode"] == u"managed"_s) {
            ids.insert({irregularKinds.value(type, type + u's'), resource[u"name"].toString()},
                       plainText(resource[u"instances"][0][u"attributes"][u"id"]));
        }
    }
    return ids;
}

/// A target that moved between the CLI's direct and Terraform engines has both state files. The higher serial wins.
Result<ResourceIds> idsOfEngine(RestClient &rest, const Bundle &bundle)
{
    const JsonResult direct = readStateFile(rest, bundle, u"resources.json"_s);
    const QJsonObject terraform = TRY(direct ? readStateFile(rest, bundle, u"terraform.tfstate"_s) : direct);
    if (direct->isEmpty() && terraform.isEmpty())
        return readDeployState(rest, bundle).map(&DeployState::ids);
    return terraform.value(u"serial").toInteger(-1) > direct->value(u"serial").toInteger(-1)
               ? idsOfTerraform(terraform)
               : idsOfDirectEngine(*direct);
}

/// Fails if the deployment is of another bundle or target, which can happen when they share a `root_path`.
Result<> requireOwn(const QJsonValue &deployed, const Bundle &bundle)
{
    const QString name = deployed[u"name"].toString(bundle.name);
    const QString target = deployed[u"target"].toString(bundle.target);
    if (name == bundle.name && target == bundle.target)
        return {};
    return badInput(Tr::tr("%1 holds a deployment of the bundle '%2' for the target '%3', not of '%4' for '%5'.")
                        .arg(workspacePath(bundle, u"state_path"), name, target, bundle.name, bundle.target),
                    bundle.locate({u"workspace"_s, u"root_path"_s}));
}

} // namespace

Result<DeploymentRecord> readDeploymentRecord(RestClient &rest, const Bundle &bundle)
{
    const JsonResult metadata = readStateFile(rest, bundle, u"metadata.json"_s);
    if (!metadata || metadata->isEmpty())
        return metadata.map([](const QJsonObject &) { return DeploymentRecord(); });
    const QJsonValue config = metadata->value(u"config");
    const auto isInMetadata = [](const QString &kind) { return kind == u"jobs" || kind == u"pipelines"; };
    const bool needsEngine = !std::ranges::all_of((*bundle.config)[u"resources"].keys(), isInMetadata);
    TRY(requireOwn(config[u"bundle"], bundle));
    ResourceIds ids = TRY(needsEngine ? idsOfEngine(rest, bundle) : ResourceIds());
    ids.removeIf([&](const ResourceIds::iterator &id) { return isInMetadata(id.key().first); });
    const QJsonObject resources = config[u"resources"].toObject();
    for (const QString &kind : resources.keys()) {
        for (const QString &key : resources[kind].toObject().keys())
            ids.insert({kind, key}, plainText(resources[kind][key][u"id"]));
    }
    ids.removeIf([](const ResourceIds::iterator &id) { return id.value().isEmpty(); });
    return DeploymentRecord{ids, config[u"bundle"][u"git"][u"commit"].toString()};
}

Result<QStringList> resourcesLostByDeploy(RestClient &rest, const Bundle &bundle)
{
    // A deploy that was interrupted has written the engine's state but no metadata, so both are read.
    Result<ResourceIds> deployed = idsOfEngine(rest, bundle);
    const DeploymentRecord record = TRY(deployed ? readDeploymentRecord(rest, bundle) : fail(deployed.error()));
    deployed->insert(record.ids);
    const yaml::Node resources = (*bundle.config)[u"resources"];
    QStringList lost;
    for (const auto &[kind, key] : deployed->keys()) {
        // Terraform lists permissions, grants and ACLs as separate resources.
        const bool isAccess = kind.startsWith(u"permissions") || kind.startsWith(u"grants") || kind == u"secret_acls";
        if (!isAccess && !resources[kind].contains(key))
            lost.append(kind + u'.' + key);
    }
    lost.sort();
    return lost;
}

Result<qint64> readDeployTime(RestClient &rest, const Bundle &bundle)
{
    const QJsonObject status =
        TRY(rest.get(u"/api/2.0/workspace/get-status"_s, {{u"path"_s, stateFile(bundle, u"metadata.json"_s)}}));
    return status[u"modified_at"].toInteger();
}

Result<std::optional<QStringList>> readSyncedFiles(RestClient &rest, const Bundle &bundle)
{
    using Files = std::optional<QStringList>;
    const QJsonObject list = TRY(readStateFile(rest, bundle, u"deployment.json"_s));
    if (!list.isEmpty())
        return readList(list[u"files"], [](const QJsonValue &file) { return file[u"local_path"].toString(); });
    const DeployState state = TRY(readDeployState(rest, bundle));
    QStringList files;
    for (const QString &path : state.files.keys()) {
        if (path.startsWith(bundle.filePath + u'/'))
            files.append(path.mid(bundle.filePath.size() + 1));
    }
    return files.isEmpty() ? Files() : files;
}

} // namespace flowbench
