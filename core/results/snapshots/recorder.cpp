#include "core/results/snapshots/recorder.h"

#include "core/common/base/files.h"
#include "core/common/base/platform.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QUuid>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace flowbench {

namespace {

using Moment = Snapshot::Moment;

constexpr qint64 nsPerMs = 1'000'000;
// File times are coarse, so a file that changed this recently may change again with the same stamp.
constexpr qint64 settlingNs = 20 * nsPerMs;

bool holdsAny(QFile &file, const SecretRedactor &secrets)
{
    const uchar *mapped = file.map(0, file.size());
    return secrets.isIn(QByteArrayView(mapped, mapped ? file.size() : 0));
}

} // namespace

struct SnapshotRecorder::Scan {
    SecretRedactor secrets;
    SecretRedactor longSecrets = secrets.withoutShortSecrets();
    qint64 settledBeforeNs = QDateTime::currentMSecsSinceEpoch() * nsPerMs - settlingNs;
    FileSet changed;
};

QString touchLogFile(const QString &dataFolder, const QString &task)
{
    return dataFolder + u"/touched/"_s + task;
}

SnapshotRecorder::SnapshotRecorder(QString dataFolder, QString folder, const FileSet &present)
    : m_dataFolder(std::move(dataFolder)), m_folder(std::move(folder))
{
    for (const auto &[path, file] : present.asKeyValueRange()) {
        const bool isLinked = neverChanges(path);
        m_known.insert(path,
                       {file, stampOf(AT_FDCWD, QFile::encodeName(m_dataFolder + u'/' + path).constData(), isLinked),
                        isLinked, m_scans});
    }
    m_state =
        makeFolder(blobFile(m_folder, {})).and_then([this] { return makeFolder(touchLogFile(m_dataFolder, {})); });
}

Result<> SnapshotRecorder::take(Moment moment, int step, const QString &task, const SecretRedactor &secrets)
{
    for (const QString &cutOff : moment == Moment::StepEnd ? m_runningTasks.values() : QStringList())
        std::ignore = take(Moment::TaskEnd, step, cutOff, secrets);
    Snapshot snapshot{moment, step, task};
    if (moment == Moment::TaskStart)
        m_runningTasks.insert(task);
    if (moment == Moment::TaskEnd) {
        if (!m_runningTasks.remove(task))
            return m_state;
        snapshot.touched = takeTouched(task);
    }
    m_state = m_state.and_then([&] { return append(snapshot, secrets); });
    return m_state;
}

QStringList SnapshotRecorder::takeTouched(const QString &task) const
{
    const QString log = touchLogFile(m_dataFolder, task);
    const QString prefix = m_dataFolder + u'/';
    QSet<QString> paths;
    for (const QString &line : QString::fromUtf8(readFile(log).value_or(QByteArray())).split(u'\n')) {
        if (line.startsWith(prefix))
            paths.insert(QDir::cleanPath(line.sliced(prefix.size())));
    }
    QFile::remove(log);
    return paths.values();
}

Result<> SnapshotRecorder::append(Snapshot snapshot, const SecretRedactor &secrets)
{
    Scan scan{secrets};
    ++m_scans;
    // Scan the catalog first: a table's files are written before its catalog entry, so every entry has its files.
    for (const QString &root :
         u"catalog/ tables/ volumes/ dbfs/ cloud/ created-volumes/ copied/ disks/"_s.split(u' ')) {
        TRY(scanFolder(root, scan));
    }
    // Mask secrets in paths too, since a partition's folder is named after its value.
    for (const auto &[path, file] : std::as_const(scan.changed).asKeyValueRange())
        snapshot.changed.insert(scan.longSecrets.hidden(path), file);
    for (const auto &[path, known] : std::as_const(m_known).asKeyValueRange()) {
        if (known.lastSeen != m_scans)
            snapshot.removed.append(path);
    }
    for (const QString &path : std::as_const(snapshot.removed))
        m_known.remove(path);
    for (QStringList *paths : {&snapshot.removed, &snapshot.touched}) {
        for (QString &path : *paths)
            path = scan.longSecrets.hidden(path);
    }
    return appendSnapshots(m_folder, {snapshot});
}

// Each task waits for two scans of every file, so the scan uses POSIX calls that avoid resolving full paths.

Result<> SnapshotRecorder::scanFolder(const QString &path, Scan &scan)
{
    constexpr const char *log = "_delta_log";
    const std::unique_ptr<DIR, int (*)(DIR *)> folder(
        ::opendir(QFile::encodeName(m_dataFolder + u'/' + path).constData()), ::closedir);
    if (!folder)
        return {};
    const int parent = ::dirfd(folder.get());
    const auto isFolder = [parent](const char *name) {
        struct stat info = {};
        return ::fstatat(parent, name, &info, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(info.st_mode);
    };
    const auto scanInner = [&](const char *name) {
        const QString inner = path + QFile::decodeName(name) + u'/';
        if (std::exchange(m_known[inner].lastSeen, m_scans) == 0)
            scan.changed.insert(inner, {});
        return scanFolder(inner, scan);
    };
    // Scan a table's log before its data files, so that every commit in a snapshot has all the files it names.
    const bool isTable = isFolder(log);
    Result<> scanned = isTable ? scanInner(log) : Result<>();
    for (const dirent *entry = ::readdir(folder.get()); entry && scanned; entry = ::readdir(folder.get())) {
        const std::string_view name = entry->d_name;
        if (entry->d_type != DT_DIR && (entry->d_type != DT_UNKNOWN || !isFolder(entry->d_name)))
            scanned = scanFile(path + QFile::decodeName(entry->d_name), parent, entry->d_name, scan);
        else if (name != "." && name != ".." && (name != log || !isTable))
            scanned = scanInner(entry->d_name);
    }
    return scanned;
}

SnapshotRecorder::Stamp SnapshotRecorder::stampOf(int parent, const char *name, bool isLinked)
{
    struct stat info = {};
    if (::fstatat(parent, name, &info, 0) != 0 || !S_ISREG(info.st_mode))
        return {};
    const platform::FileTimes times = platform::timesOf(info);
    // Linking changes a file's ctime, so it is ignored. A restore sets the mtime only to the millisecond.
    if (isLinked)
        return {info.st_size, times.modifiedNs / nsPerMs * nsPerMs, 0, info.st_ino};
    return {info.st_size, times.modifiedNs, times.changedNs, info.st_ino};
}

Result<> SnapshotRecorder::scanFile(const QString &path, int parent, const char *name, Scan &scan)
{
    const auto found = m_known.constFind(path);
    const bool isNew = found == m_known.cend();
    Known known = isNew ? Known{.isLinked = neverChanges(path)} : *found;
    const Stamp stamp = stampOf(parent, name, known.isLinked);
    if (stamp.size < 0)
        return {};
    if (stamp != known.stamp) {
        const Result<QString> blob = store(path, scan);
        // A task that runs during the snapshot may have removed the file.
        if (!blob)
            return stampOf(parent, name, false).size < 0 ? Result<>() : fail(blob.error());
        const StoredFile file{*blob, stamp.modifiedNs / nsPerMs};
        if (std::exchange(known.file, file) != file || isNew)
            scan.changed.insert(path, file);
    }
    known.stamp = stamp.changedNs < scan.settledBeforeNs ? stamp : Stamp();
    known.lastSeen = m_scans;
    m_known.insert(path, known);
    return {};
}

Result<QString> SnapshotRecorder::store(const QString &path, const Scan &scan)
{
    const QString source = m_dataFolder + u'/' + path;
    const bool isLinked = neverChanges(path);
    QString blob = QUuid::createUuid().toString(QUuid::Id128);
    // Search and hash the copy rather than the source, which the task may still be writing.
    QFile kept(blobFile(m_folder, blob));
    TRY(isLinked ? linkFile(source, kept.fileName()) : copyFile(source, kept.fileName()));
    if (!kept.open(QIODevice::ReadOnly))
        return fail(Error::Kind::Io, Tr::tr("Cannot read %1: %2").arg(source, kept.errorString()));
    // The catalog and Delta logs consist of names, which a short secret could easily match, so only long ones count.
    const bool hasOnlyNames = path.startsWith(u"catalog/") || path.contains(u"/_delta_log/");
    if (holdsAny(kept, hasOnlyNames ? scan.longSecrets : scan.secrets) || scan.longSecrets.isIn(path.toUtf8())) {
        kept.remove();
        // An earlier hard link to this file now contains the secret too, so delete it.
        if (const QString earlier = m_known.value(path).file.blob; isLinked && !earlier.isEmpty())
            QFile::remove(blobFile(m_folder, earlier));
        return QString();
    }
    if (isLinked)
        return blob;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(&kept);
    blob = QString::fromLatin1(hash.result().toHex());
    if (QFile::exists(blobFile(m_folder, blob)) ? !kept.remove() : !kept.rename(blobFile(m_folder, blob)))
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(kept.fileName(), kept.errorString()));
    return blob;
}

} // namespace flowbench
