#include "core/workspace/data_api/workspace_files_api.h"

#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/workspace/data_api/calls.h"
#include "core/workspace/data_api/multipart.h"
#include "core/workspace/data_api/workspace_tree.h"

#include <QCryptographicHash>
#include <QDateTime>

namespace flowbench {
namespace {

constexpr qsizetype maxEncodedImportBytes = qsizetype(10) * 1024 * 1024;

WorkspaceTree treeOf(const Sandbox &sandbox)
{
    const WorkspaceTree tree(sandbox.workspaceFolder);
    // Every workspace has these folders. If a file is in the way, the call that needs the folder reports it.
    for (const QString &path : {u"/Shared"_s, u"/Users/"_s + sandbox.user})
        std::ignore = tree.makeDirectories(path);
    return tree;
}

QJsonObject objectJson(const WorkspaceObject &object)
{
    const QByteArray digest = QCryptographicHash::hash(object.file.filePath().toUtf8(), QCryptographicHash::Sha256);
    const qint64 id = digest.left(6).toHex().toLongLong(nullptr, 16);
    QJsonObject json{{u"path"_s, object.path},
                     {u"object_id"_s, id},
                     {u"resource_id"_s, QString::number(id)},
                     {u"object_type"_s, u"DIRECTORY"_s}};
    if (object.file.isDir())
        return json;
    json.insert(u"created_at", object.file.lastModified().toMSecsSinceEpoch());
    json.insert(u"modified_at", object.file.lastModified().toMSecsSinceEpoch());
    if (object.language.isEmpty()) {
        json.insert(u"object_type", u"FILE"_s);
        json.insert(u"size", object.file.size());
    } else {
        json.insert(u"object_type", u"NOTEBOOK"_s);
        json.insert(u"language", object.language);
        json.insert(u"repos_export_format", object.isJupyter() ? u"JUPYTER"_s : u"SOURCE"_s);
    }
    return json;
}

ApiResult list(const ApiCall &call, const Sandbox &sandbox)
{
    const WorkspaceTree tree = treeOf(sandbox);
    const WorkspaceObject found = TRY(tree.find(call.text(u"path")));
    QList<WorkspaceObject> objects = found.file.isDir() ? tree.children(found) : QList{found};
    objects.removeIf([&, after = call.text(u"notebooks_modified_after").toLongLong()](const auto &object) {
        return found.file.isDir() && !object.language.isEmpty()
               && object.file.lastModified().toMSecsSinceEpoch() <= after;
    });
    return QJsonObject{{u"objects"_s, arrayOf(objects, objectJson)}};
}

WorkspaceImport importOf(const ApiCall &form, const QByteArray &content)
{
    const QString format = form.text(u"format");
    return {form.text(u"path"), content, format.isEmpty() ? u"SOURCE"_s : format, form.text(u"language"),
            form.flag(u"overwrite")};
}

Result<WorkspaceImport> readImport(const ApiCall &call)
{
    if (const QByteArray type = call.header("content-type"); type.toLower().startsWith("multipart/form-data")) {
        QMap<QString, QByteArray> parts = TRY(readMultipart(type, call.bytes));
        const QByteArray content = parts.take(u"content"_s);
        ApiCall form;
        for (const auto &[name, value] : parts.asKeyValueRange())
            form.body.insert(name, QString::fromUtf8(value));
        return importOf(form, content);
    }
    const auto tooLarge = failWithCode(Error::Kind::BadInput, u"MAX_NOTEBOOK_SIZE_EXCEEDED"_s,
                                       u"content is limited to 10 MB. Post a larger file as a multipart form."_s);
    if (call.bytes.size() > 2 * maxEncodedImportBytes)
        return tooLarge;
    const QJsonObject body = TRY(readJsonBody(call.bytes));
    const QByteArray content = TRY(decodedBase64(body[u"content"].toString(), u"content"_s));
    if (content.size() > maxEncodedImportBytes)
        return tooLarge;
    return importOf({.body = body}, content);
}

Result<HttpResponse> exported(const WorkspaceObject &object, const QString &format, bool asBytes)
{
    if (object.file.isDir())
        return notSupported(u"the export of a directory"_s);
    const QString own = object.isJupyter() ? u"JUPYTER"_s : u"SOURCE"_s;
    if (!QStringList{QString(), u"AUTO"_s, u"RAW"_s, own}.contains(format))
        return notSupported(u"the export of %1 as %2; use AUTO"_s.arg(object.path, format));
    const QByteArray content = TRY(readFile(object.file.filePath()));
    if (asBytes)
        return HttpResponse{200, content, "application/octet-stream"};
    return responseFor(QJsonObject{{u"content"_s, QString::fromLatin1(content.toBase64())},
                                   {u"file_type"_s, object.file.suffix().toLower()}});
}

} // namespace

void addWorkspaceFilesApi(Router &router)
{
    const auto done = [] { return responseFor(emptyAnswer()); };
    addFileCall(router, "GET /api/2.0/workspace/list", list);
    addFileCall(router, "GET /api/2.0/workspace/get-status", [](const ApiCall &call, const Sandbox &sandbox) {
        return treeOf(sandbox).find(call.text(u"path")).map(objectJson);
    });
    addFileCall(router, "POST /api/2.0/workspace/mkdirs", [](const ApiCall &call, const Sandbox &sandbox) {
        return treeOf(sandbox).makeDirectories(call.text(u"path")).map(emptyAnswer);
    });
    addFileCall(router, "POST /api/2.0/workspace/delete", [](const ApiCall &call, const Sandbox &sandbox) {
        return treeOf(sandbox).remove(call.text(u"path"), call.flag(u"recursive")).map(emptyAnswer);
    });
    addRawFileCall(router, "POST /api/2.0/workspace/import", [done](const ApiCall &call, const Sandbox &sandbox) {
        return readImport(call)
            .and_then([&](const WorkspaceImport &import) { return treeOf(sandbox).add(import); })
            .map(done);
    });
    addRawFileCall(router, "GET /api/2.0/workspace/export", [](const ApiCall &call, const Sandbox &sandbox) {
        return treeOf(sandbox).find(call.text(u"path")).and_then([&](const WorkspaceObject &object) {
            return exported(object, call.text(u"format"), call.flag(u"direct_download"));
        });
    });
    addRawFileCall(router, "POST /api/2.0/workspace-files/import-file/{path...}",
                   [done](const ApiCall &call, const Sandbox &sandbox) {
                       const WorkspaceImport import{.path = u'/' + call.text(u"path"),
                                                    .content = call.bytes,
                                                    .overwrites = call.flag(u"overwrite"),
                                                    .makesParents = true};
                       return treeOf(sandbox).add(import).map(done);
                   });
    addRawFileCall(router, "GET /api/2.0/workspace-files/{path...}", [](const ApiCall &call, const Sandbox &sandbox) {
        return treeOf(sandbox).find(u'/' + call.text(u"path")).and_then([](const WorkspaceObject &object) {
            return exported(object, {}, true);
        });
    });
}

} // namespace flowbench
