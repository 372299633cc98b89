#include "core/workspace/triggers/watched_data.h"

#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/common/base/storage_paths.h"
#include "core/workspace/data_api/catalog_files.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QUrl>

namespace flowbench {
namespace {

/// The limit that Databricks sets for a location without file events.
constexpr qsizetype maxEntries = 10'000;

} // namespace

Result<QSet<QString>> filesAt(const Sandbox &sandbox, const QString &url, QSet<QString> &folders)
{
    static const QRegularExpression watchable(uR"(\A((dbfs:)?/Volumes/|[a-z0-9]+://))"_s);
    if (!url.contains(watchable) || mountedPath(url).isEmpty())
        return badInput(Tr::tr("'%1' is neither in a volume nor in cloud storage.").arg(url));
    const QDir root(sandbox.realPath(mountedPath(url)));
    folders.insert(root.path());
    QSet<QString> files;
    QDirIterator entries(root.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    for (qsizetype count = 1; entries.hasNext(); ++count) {
        if (count > maxEntries)
            return badInput(Tr::tr("'%1' holds more than %2 files and folders.").arg(url).arg(maxEntries));
        const QFileInfo entry = entries.nextFileInfo();
        const QString name = root.relativeFilePath(entry.filePath());
        if (entry.isDir())
            folders.insert(entry.filePath());
        else if (!name.split(u'/').contains(u"_temporary")) // Spark is still writing these files.
            files.insert(name);
    }
    return files;
}

Result<TableCommit> lastDataCommit(const Sandbox &sandbox, const QString &table, const TableCommit &known,
                                   QSet<QString> &folders)
{
    const QString file = CatalogFiles(sandbox).tableFile(table.toLower().remove(u'`').split(u'.'));
    folders.insert(QFileInfo(file).path());
    const Result<QJsonValue> entry = readFile(file).and_then(parseJson);
    if (!entry)
        return fail(Error::Kind::NotFound, Tr::tr("The table %1 does not exist yet.").arg(table));
    if ((*entry)[u"provider"].toString().toLower() != u"delta")
        return badInput(Tr::tr("%1 is not a Delta table, so it cannot be watched locally.").arg(table));

    const QString location = QUrl::fromPercentEncoding((*entry)[u"location"].toString().toUtf8());
    const QDir log(sandbox.realPath(mountedPath(location)) + u"/_delta_log"_s);
    folders.insert(log.path());
    const QString commitName = QString(20, u'?') + u".json"_s;
    for (const QString &name : log.entryList({commitName}, QDir::Files, QDir::Name | QDir::Reversed)) {
        const QString path = log.filePath(name);
        const TableCommit commit{name.section(u'.', 0, 0).toLongLong(),
                                 QFileInfo(path).lastModified().toMSecsSinceEpoch()};
        // OPTIMIZE commits have `dataChange` false. User text cannot match, since its quotes would be escaped.
        if (commit == known || readFile(path).value_or(QByteArray()).contains("\"dataChange\":true"))
            return commit;
    }
    return TableCommit();
}

} // namespace flowbench
