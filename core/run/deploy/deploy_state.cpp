#include "core/run/deploy/deploy_state.h"

#include "core/common/base/yaml.h"
#include "core/run/deploy/workspace_files.h"

#include <QDir>

namespace flowbench {
namespace {

constexpr int formatVersion = 1;

QString stateFile(const Bundle &bundle)
{
    return workspacePath(bundle, u"state_path") + u"/flowbench.json"_s;
}

QString metadataFile(const Bundle &bundle)
{
    return workspacePath(bundle, u"state_path") + u"/metadata.json"_s;
}

QJsonObject metadataOf(const Bundle &bundle, const DeployState &state)
{
    QJsonObject resources;
    for (const CreatedResource &resource : state.resources) {
        if (resource.kind != u"jobs" && resource.kind != u"pipelines")
            continue;
        const QString file = bundle.locate({u"resources"_s, resource.kind, resource.key}).file;
        editObject(resources, resource.kind, [&](QJsonObject &ofKind) {
            ofKind.insert(resource.key, QJsonObject{{u"id"_s, resource.id}, {u"relative_path"_s, file}});
        });
    }
    const QJsonObject config{{u"bundle"_s, QJsonObject{{u"name"_s, bundle.name}, {u"target"_s, bundle.target}}},
                             {u"workspace"_s, QJsonObject{{u"file_path"_s, bundle.filePath}}},
                             {u"resources"_s, resources}};
    return {{u"version"_s, 1}, {u"config"_s, config}};
}

} // namespace

ResourceIds DeployState::ids() const
{
    ResourceIds ids;
    for (const CreatedResource &resource : resources)
        ids.insert({resource.kind, resource.key}, resource.id);
    return ids;
}

QString workspacePath(const Bundle &bundle, QStringView field)
{
    return QDir::cleanPath((*bundle.config)[u"workspace"][field].text());
}

QStringList deployStateFiles(const Bundle &bundle)
{
    return {metadataFile(bundle), stateFile(bundle)};
}

Result<DeployState> readDeployState(RestClient &rest, const Bundle &bundle)
{
    const Result<QByteArray> content = downloadFile(rest, stateFile(bundle));
    if (!content)
        return unlessMissing(content).map([] { return DeployState(); });
    const QJsonValue json = parseJson(*content).value_or(QJsonValue());
    if (json[u"flowbench"].toInt() != formatVersion) {
        return fail(Error::Kind::Io,
                    Tr::tr("%1 in the workspace is damaged, or a newer Flowbench wrote it.").arg(stateFile(bundle)));
    }
    return DeployState{toTextMap(json[u"files"]), readList(json[u"resources"], [](const QJsonValue &entry) {
                           return CreatedResource{entry[u"kind"].toString(), entry[u"key"].toString(),
                                                  entry[u"id"].toString(), entry[u"fingerprint"].toString()};
                       })};
}

Result<> writeDeployState(RestClient &rest, const Bundle &bundle, const DeployState &state)
{
    const QJsonArray resources = arrayOf(state.resources, [](const CreatedResource &resource) {
        return QJsonObject{{u"kind"_s, resource.kind},
                           {u"key"_s, resource.key},
                           {u"id"_s, resource.id},
                           {u"fingerprint"_s, resource.fingerprint}};
    });
    const QJsonObject json{
        {u"flowbench"_s, formatVersion}, {u"files"_s, toJsonObject(state.files)}, {u"resources"_s, resources}};
    TRY(uploadFile(rest, stateFile(bundle), compactJson(json)));
    return uploadFile(rest, metadataFile(bundle), compactJson(metadataOf(bundle, state)));
}

} // namespace flowbench
