#include "core/run/deploy/workspace_files.h"

#include "core/model/bundle/notebooks.h"
#include "core/run/client/rest_client.h"

#include <set>

namespace flowbench {
namespace {

bool isInVolume(const QString &path)
{
    return path.startsWith(u"/Volumes/");
}

QString volumeRoute(const QString &path)
{
    return u"/api/2.0/fs/files"_s + path;
}

auto naming(const QString &path)
{
    return [path](const Error &error) { return Error{error.kind, u"%1: %2"_s.arg(path, error.message)}; };
}

} // namespace

QString uploadedPath(const QString &path, const QString &localFile)
{
    return !isInVolume(path) && isNotebook(localFile) ? path.section(u'.', 0, -2) : path;
}

Result<> uploadFile(RestClient &rest, const QString &path, const QByteArray &content)
{
    const TextMap query{{u"overwrite"_s, u"true"_s}};
    const auto send = [&] {
        return isInVolume(path) ? rest.upload("PUT", volumeRoute(path), content, query)
                                : rest.upload("POST", u"/api/2.0/workspace-files/import-file"_s + path, content, query);
    };
    JsonResult sent = send();
    // Databricks makes no parent folder for a workspace file.
    if (!sent && sent.error().kind == Error::Kind::NotFound && !isInVolume(path)) {
        sent = rest.postRepeatable(u"/api/2.0/workspace/mkdirs"_s, {{u"path"_s, path.section(u'/', 0, -2)}})
                   .and_then([&](const QJsonObject &) { return send(); });
    }
    return sent.map([](const QJsonObject &) {}).map_error(naming(path));
}

Result<QByteArray> downloadFile(RestClient &rest, const QString &path)
{
    const TextMap query{{u"path"_s, path}, {u"format"_s, u"AUTO"_s}, {u"direct_download"_s, u"true"_s}};
    return (isInVolume(path) ? rest.download(volumeRoute(path)) : rest.download(u"/api/2.0/workspace/export"_s, query))
        .map_error(naming(path));
}

Result<> deleteFile(RestClient &rest, const QString &path)
{
    return unlessMissing(isInVolume(path) ? rest.remove(volumeRoute(path))
                                          : rest.post(u"/api/2.0/workspace/delete"_s, {{u"path"_s, path}}))
        .map_error(naming(path));
}

void deleteEmptyFolders(RestClient &rest, const QStringList &paths, const QString &top)
{
    std::set<QString, std::greater<>> innermostFirst;
    for (QString path : paths) {
        while (path.startsWith(top + u'/')) {
            path = path.section(u'/', 0, -2);
            innermostFirst.insert(path);
        }
    }
    for (const QString &folder : innermostFirst)
        std::ignore = deleteFile(rest, folder); // The workspace refuses to delete a folder that is not empty.
}

} // namespace flowbench
