#include "core/workspace/data_api/volumes.h"

#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/common/base/storage_paths.h"
#include "core/workspace/data_api/confined_path.h"

#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr int detailsFormat = 1;

} // namespace

Result<QString> Volumes::folderOf(const CatalogName &parent) const
{
    return confinedFile(m_sandbox.dataFolder, QStringList{u"volumes"_s} + parent);
}

QString Volumes::detailsFile(const CatalogName &name) const
{
    return m_sandbox.createdVolumeMark(name.join(u'.')) + u"/volume.json"_s;
}

QStringList Volumes::namesIn(const CatalogName &parent) const
{
    const Result<QString> folder = folderOf(parent);
    return folder ? QDir(*folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot) : QStringList();
}

QList<CatalogName> Volumes::allIn(const CatalogName &name) const
{
    if (name.size() == 3)
        return {name};
    QList<CatalogName> names;
    for (const QString &below : namesIn(name))
        names += allIn(name + CatalogName{below});
    return names;
}

QJsonObject Volumes::json(const CatalogName &name) const
{
    const QFileInfo folder(m_sandbox.realPath(u"/Volumes/"_s + name.join(u'/')));
    const QDateTime created = folder.birthTime().isValid() ? folder.birthTime() : folder.lastModified();
    QJsonObject json = CatalogFiles(m_sandbox).describe(name, created.toMSecsSinceEpoch());
    json.insert(u"volume_type", folder.isSymLink() ? u"EXTERNAL"_s : u"MANAGED"_s);
    if (const QString cloud = m_sandbox.realPath(u"/cloud"_s) + u'/'; folder.symLinkTarget().startsWith(cloud))
        json.insert(u"storage_location", storageUri(u"/cloud/"_s + folder.symLinkTarget().sliced(cloud.size())));
    const QJsonDocument details = QJsonDocument::fromJson(readFile(detailsFile(name)).value_or(QByteArray()));
    if (!details[u"comment"].toString().isEmpty())
        json.insert(u"comment", details[u"comment"]);
    return json;
}

Result<QString> Volumes::folderOfLocation(const QString &uri) const
{
    const QString path = mountedPath(uri);
    // The location is checked as written, since mountedPath() resolves `..`.
    TRY(stepsOfPath(u'/' + uri.section(u"://"_s, 1)));
    if (!path.startsWith(u"/cloud/"))
        return badInput(u"An EXTERNAL volume needs a storage_location such as s3://bucket/folder."_s);
    return confinedFile(m_sandbox.dataFolder, TRY(stepsOfPath(path)));
}

Result<> Volumes::create(const CatalogName &name, const QString &linkedTo) const
{
    const QString folder = TRY(folderOf(name));
    if (linkedTo.isEmpty())
        return makeFolder(folder);
    TRY(makeFolder(linkedTo));
    TRY(makeFolder(QFileInfo(folder).path()));
    if (QFile target(linkedTo); !target.link(folder))
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(folder, target.errorString()));
    return {};
}

Result<> Volumes::setComment(const CatalogName &name, const QString &comment) const
{
    return writeFile(detailsFile(name),
                     compactJson(QJsonObject{{u"flowbench"_s, detailsFormat}, {u"comment"_s, comment}}));
}

Result<> Volumes::remove(const CatalogName &name) const
{
    for (const CatalogName &volume : allIn(name)) {
        const QString schema = TRY(folderOf(volume.first(2)));
        TRY(discardTree(schema + u'/' + volume[2]));
        TRY(discardTree(m_sandbox.createdVolumeMark(volume.join(u'.'))));
    }
    return {};
}

} // namespace flowbench
