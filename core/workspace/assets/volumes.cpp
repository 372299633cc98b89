#include "core/workspace/assets/volumes.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/workspace/assets/confined_path.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>

namespace flowbench {
namespace {

constexpr int detailsFormat = 1;

} // namespace

Result<QString> Volumes::folderOfSchema(const CatalogName &name) const
{
    return confinedFile(m_sandbox.dataFolder, {u"volumes"_s, name[0], name[1]});
}

QString Volumes::detailsFile(const CatalogName &name) const
{
    return m_sandbox.createdVolumeMark(name.join(u'.')) + u"/volume.json"_s;
}

QStringList Volumes::namesIn(const CatalogName &schema) const
{
    const Result<QString> folder = folderOfSchema(schema);
    return folder ? QDir(*folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot) : QStringList();
}

QJsonObject Volumes::json(const CatalogName &name) const
{
    const QFileInfo folder(m_sandbox.realPath(u"/Volumes/"_s + name.join(u'/')));
    const QDateTime created = folder.birthTime().isValid() ? folder.birthTime() : folder.lastModified();
    QJsonObject json = CatalogFiles(m_sandbox).describe(name, created.toMSecsSinceEpoch());
    json.insert(u"volume_type", folder.isSymLink() ? u"EXTERNAL"_s : u"MANAGED"_s);
    const QJsonDocument details = QJsonDocument::fromJson(readFile(detailsFile(name)).value_or(QByteArray()));
    if (!details[u"comment"].toString().isEmpty())
        json.insert(u"comment", details[u"comment"]);
    return json;
}

Result<> Volumes::put(const CatalogName &name, const QString &comment) const
{
    const QJsonObject details{{u"flowbench"_s, detailsFormat}, {u"comment"_s, comment}};
    return folderOfSchema(name).and_then([&](const QString &schema) {
        return writeFile(detailsFile(name), compactJson(details)).and_then([&] {
            return makeFolder(schema + u'/' + name.last());
        });
    });
}

Result<> Volumes::remove(const CatalogName &name) const
{
    return folderOfSchema(name)
        .and_then([&](const QString &schema) { return removeTree(schema + u'/' + name.last()); })
        .and_then([&] { return removeTree(m_sandbox.createdVolumeMark(name.join(u'.'))); });
}

} // namespace flowbench
