#include "core/results/history/bundle_code.h"

#include "core/common/base/cache.h"
#include "core/common/base/files.h"
#include "core/common/base/folders.h"

#include <QDataStream>
#include <QDateTime>
#include <QFileInfo>

namespace flowbench {
namespace {

constexpr qint64 maxKeptFileBytes = qint64(2) << 20;
constexpr qint64 maxKeptBytes = qint64(50) << 20;
constexpr qsizetype fewFiles = 200; // Reading so few is as quick as reading their cache.

QByteArray identityOf(const QString &path, qint64 size)
{
    if (size <= 4 * maxKeptFileBytes)
        return readFile(path).value_or(QByteArray());
    return '\0' + QByteArray::number(size) + ' '
           + QByteArray::number(QFileInfo(path).lastModified().toMSecsSinceEpoch());
}

struct KnownFile {
    FileStamp stamp;
    QString digest;
    bool isText = false;

    friend QDataStream &operator<<(QDataStream &stream, const KnownFile &file)
    {
        return stream << file.stamp.size << file.stamp.changedNs << file.stamp.inode << file.digest << file.isText;
    }

    friend QDataStream &operator>>(QDataStream &stream, KnownFile &file)
    {
        return stream >> file.stamp.size >> file.stamp.changedNs >> file.stamp.inode >> file.digest >> file.isText;
    }
};

} // namespace

KeptFiles BundleCode::texts() const
{
    KeptFiles contents;
    for (const QString &name : textFiles)
        contents.insert(keptCodeFolder.toString() + name, readFile(root + u'/' + name).value_or(QByteArray()));
    return contents;
}

BundleCode readCode(const QString &root, const QStringList &files)
{
    const QString cacheFile = cacheFolder() + u"/digests/1-"_s + digestOf(root.toUtf8());
    QHash<QString, KnownFile> earlier;
    if (files.size() > fewFiles) {
        QDataStream stream(readFile(cacheFile).value_or(QByteArray()));
        stream >> earlier;
    }

    BundleCode code{root};
    QHash<QString, KnownFile> settled;
    bool hasRead = false;
    qint64 room = maxKeptBytes;
    for (const QString &path : files) {
        const QString name = path.sliced(root.size() + 1);
        const FileStamp stamp = FileStamp::of(path);
        const bool isSettled = stamp.isSettled();
        KnownFile file = earlier.value(name);
        if (file.stamp != stamp || file.digest.isEmpty()) {
            const QByteArray content = identityOf(path, stamp.size);
            file = {stamp, digestOf(content), !content.contains('\0')};
            hasRead = true;
        }
        if (isSettled)
            settled.insert(name, file);
        code.digests.insert(code.digests.cend(), name, file.digest);
        if (file.isText && stamp.size <= std::min(room, maxKeptFileBytes)) {
            code.textFiles.append(name);
            room -= stamp.size;
        }
    }
    if (hasRead && files.size() > fewFiles) {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream << settled;
        useCacheFolder(QFileInfo(cacheFile).path());
        std::ignore = writeFile(cacheFile, bytes, FileAccess::OwnerOnly); // The cache may be read-only.
    }
    return code;
}

QString digestOfFile(const QString &path)
{
    return digestOf(identityOf(path, FileStamp::of(path).size));
}

} // namespace flowbench
