#include "core/results/snapshots/restore.h"

#include "core/common/base/files.h"

#include <QDateTime>
#include <QFile>
#include <QRegularExpression>
#include <QSet>

namespace flowbench {

namespace {

bool mayNameSandbox(const QString &path)
{
    static const QRegularExpression log(
        uR"(/(_delta_log/[^/]+\.(json|crc)|(sources/\d+|_spark_metadata)/\d+(\.compact)?)\z)"_s);
    return path.contains(log);
}

/// Returns the file's content with `sandboxId` in its DBFS paths, or nullopt if the file names no sandbox.
std::optional<QByteArray> renamedContent(const QString &file, const QString &sandboxId)
{
    static const QRegularExpression sandbox(u"dbfs://s[0-9a-f]{11}/"_s);
    const QByteArray content = readFile(file).value_or(QByteArray());
    if (!content.contains("dbfs://s"))
        return std::nullopt;
    return QString::fromUtf8(content).replace(sandbox, u"dbfs://%1/"_s.arg(sandboxId)).toUtf8();
}

Result<> restoreFile(const QString &blob, const QString &path, const StoredFile &stored, const QString &target,
                     const QString &sandboxId)
{
    const std::optional<QByteArray> renamed = mayNameSandbox(path) ? renamedContent(blob, sandboxId) : std::nullopt;
    const bool isLinked = !renamed && neverChanges(path);
    TRY(isLinked ? linkFile(blob, target) : copyFile(blob, target));
    // Restore the modification time: streams order files by it, and Delta's time travel uses it.
    QFile file(target);
    const bool isWhole =
        file.open(renamed ? QIODevice::WriteOnly : QIODevice::ReadOnly)
        && (!renamed || (file.write(*renamed) == renamed->size() && file.flush()))
        && file.setFileTime(QDateTime::fromMSecsSinceEpoch(stored.modifiedMs, Qt::UTC), QFile::FileModificationTime);
    if (!isWhole)
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(target, file.errorString()));
    return {};
}

} // namespace

Result<> restoreFiles(const QString &folder, const FileSet &files, const QString &target, const QString &sandboxId,
                      const std::stop_token &stop)
{
    for (const auto &[path, file] : files.asKeyValueRange()) {
        if (stop.stop_requested())
            return cancelled();
        if (isWithheld(path, file))
            continue;
        const QString real = target + u'/' + path;
        TRY(path.endsWith(u'/') ? makeFolder(real)
                                : restoreFile(blobFile(folder, file.blob), path, file, real, sandboxId));
    }
    return {};
}

Result<> copyJournal(const QString &source, const Journal &journal, const QString &target)
{
    QSet<QString> blobs;
    for (const Snapshot &snapshot : journal.snapshots) {
        for (const StoredFile &file : snapshot.changed)
            blobs.insert(file.blob);
    }
    TRY(makeFolder(target));
    for (const QString &blob : std::as_const(blobs)) {
        // A blob may be missing, because it is deleted if it is later found to hold a secret.
        if (!blob.isEmpty() && QFile::exists(blobFile(source, blob)))
            TRY(linkFile(blobFile(source, blob), blobFile(target, blob)));
    }
    return appendSnapshots(target, journal.snapshots);
}

} // namespace flowbench
