#include "core/common/base/cache.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/platform.h"
#include "core/common/base/settings.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>

namespace flowbench {
namespace {

constexpr int lockWaitMs = 200;
constexpr int defaultMegabytes = 10'000;

/// The marker file holds the folder's size. Its modification time is the last use, and a shared lock means "in use".
QString markOf(const QString &folder)
{
    return folder + u"/.complete"_s;
}

/// Environments share files through hard links, so a file's size is divided by its link count.
qint64 bytesIn(const QString &folder)
{
    namespace fs = std::filesystem;
    std::uintmax_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(QDir(folder).filesystemPath(), error), end; !error && entry != end;
         entry.increment(error)) {
        if (std::error_code gone; !entry->is_symlink(gone) && entry->is_regular_file(gone)) {
            const std::uintmax_t share =
                entry->file_size(gone) / std::max<std::uintmax_t>(1, entry->hard_link_count(gone));
            bytes += gone ? 0 : share;
        }
    }
    return static_cast<qint64>(bytes);
}

/// Protects the folder from eviction until this process ends. Returns false if it is missing or was just evicted.
bool hold(const QString &folder)
{
    static std::mutex turn;
    static std::map<QString, std::unique_ptr<QFile>> held;
    auto mark = std::make_unique<QFile>(markOf(folder));
    if (!mark->open(QIODevice::ReadOnly))
        return false;
    platform::lockFileShared(*mark);
    mark->setFileTime(QDateTime::currentDateTime(), QFile::FileModificationTime);
    const std::scoped_lock lock(turn);
    held[folder] = std::move(mark);
    return isCacheFolderFilled(folder);
}

struct Entry {
    QString folder;
    QDateTime lastUse;
    qint64 bytes = 0;
};

QList<Entry> entriesByLastUse()
{
    QStringList folders;
    for (const QString &kind : u"artifacts engine environments projects runtime tools"_s.split(u' ')) {
        for (const QFileInfo &folder :
             QDir(cacheFolder() + u'/' + kind).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            folders.append(folder.filePath());
    }
    QList<Entry> entries;
    for (const QString &folder : folders << cacheFolder() + u"/uv"_s << cacheFolder() + u"/maven"_s) {
        const qint64 known = readFile(markOf(folder)).value_or(QByteArray()).toLongLong();
        if (isCacheFolderFilled(folder))
            entries.append({folder, QFileInfo(markOf(folder)).lastModified(), known > 0 ? known : bytesIn(folder)});
    }
    std::ranges::sort(entries, {}, &Entry::lastUse);
    return entries;
}

void evictLeastRecentlyUsed()
{
    const qint64 limit = setting(u"cache/keep_megabytes"_s, defaultMegabytes).toLongLong() * 1'000'000;
    const QList<Entry> entries = limit > 0 ? entriesByLastUse() : QList<Entry>();
    qint64 used = 0;
    for (const Entry &entry : entries)
        used += entry.bytes;
    for (const Entry &entry : entries) {
        QFile mark(markOf(entry.folder));
        QLockFile filling(entry.folder + u".lock"_s);
        filling.setStaleLockTime(0);
        if (used > limit && filling.tryLock() && mark.open(QIODevice::ReadOnly) && platform::lockFile(mark, false)
            && QFile::remove(mark.fileName()) && removeTree(entry.folder))
            used -= entry.bytes;
    }
}

} // namespace

bool isCacheFolderFilled(const QString &folder)
{
    return QFile::exists(markOf(folder));
}

void useCacheFolder(const QString &folder)
{
    if (!hold(folder) && writeFile(markOf(folder), {}))
        hold(folder);
}

Result<> fillCacheFolder(const QString &folder, const std::function<Result<>()> &fill, const std::stop_token &stop)
{
    if (hold(folder))
        return {};
    TRY(makeFolder(QFileInfo(folder).absolutePath()));
    QLockFile lock(folder + u".lock"_s);
    lock.setStaleLockTime(0); // A download may take long, so the lock goes stale only when its owner dies.
    while (!lock.tryLock(lockWaitMs)) {
        if (stop.stop_requested())
            return cancelled();
        if (lock.error() != QLockFile::LockFailedError)
            return fail(Error::Kind::Io, Tr::tr("Cannot write in the cache folder %1.").arg(cacheFolder()));
    }
    if (hold(folder))
        return {};
    Result<> filled = removeTree(folder).and_then([&] { return makeFolder(folder); }).and_then(fill).and_then([&] {
        return writeFile(markOf(folder), QByteArray::number(bytesIn(folder)));
    });
    if (!filled) {
        std::ignore = removeTree(folder);
        return filled;
    }
    hold(folder);
    evictLeastRecentlyUsed();
    return {};
}

} // namespace flowbench
