#include "core/results/history/run_archive.h"

#include "core/common/base/archives.h"
#include "core/common/base/files.h"
#include "core/results/snapshots/restore.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>

namespace flowbench {

namespace {

constexpr int archiveFormatVersion = 1;
constexpr qint64 megabyte = qint64(1024) * 1024;
constexpr qint64 maxReadBytes = 500 * megabyte;

/// Guards against archive bombs. Tables are stored uncompressed, so a real archive can expand a hundredfold.
qint64 mostUnpackedBytes(const QString &file)
{
    return 200 * megabyte + 200 * QFileInfo(file).size();
}

QString fileDigest(const QString &path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? QString::fromLatin1(hash.result().toHex())
                                                                 : QString();
}

Result<QByteArray> readWithinLimit(const QString &path)
{
    if (QFileInfo(path).size() > maxReadBytes)
        return badInput(
            Tr::tr("Its %1 has more than %2 MB.").arg(QFileInfo(path).fileName()).arg(maxReadBytes / megabyte));
    return readFile(path);
}

/// An archive that has been unpacked and checked.
struct Unpacked {
    KeptRun run;
    KeptFiles files;
};

Result<QJsonValue> readManifest(const QString &folder)
{
    const QJsonValue manifest =
        readWithinLimit(folder + u"/manifest.json"_s).and_then(parseJson).value_or(QJsonValue());
    const int version = manifest[u"flowbench"].toInt();
    if (version > archiveFormatVersion)
        return badInput(Tr::tr("A newer Flowbench wrote it, in format %1; this one reads up to format %2.")
                            .arg(version)
                            .arg(archiveFormatVersion));
    const TextMap digests = toTextMap(manifest[u"digests"]);
    if (version < 1 || !digests.contains(u"run.json"_s))
        return badInput(Tr::tr("It is no archive of a Flowbench run, or its manifest is damaged."));
    // libarchive does not verify what it decompresses, so check the digests.
    for (const auto &[path, digest] : digests.asKeyValueRange()) {
        if (leadsOutside(path) || fileDigest(folder + u'/' + path) != digest)
            return badInput(Tr::tr("It is damaged: '%1' is missing or has changed.").arg(path));
    }
    return manifest;
}

Result<Unpacked> readUnpacked(const QString &folder)
{
    const QJsonValue manifest = TRY(readManifest(folder));
    Unpacked unpacked{TRY(readWithinLimit(folder + u"/run.json"_s).and_then(readKeptRun))};
    unpacked.run.labels = {manifest[u"name"].toString(), manifest[u"note"].toString()};
    qint64 room = maxReadBytes;
    for (const TextMap files = toTextMap(manifest[u"files"]); const QString &path : files.keys()) {
        if (leadsOutside(path) || !manifest[u"digests"][files[path]].isString())
            return badInput(Tr::tr("The archive holds '%1', which leads outside its folder.").arg(path));
        room -= QFileInfo(folder + u'/' + files[path]).size();
        if (room < 0)
            return badInput(Tr::tr("Its code and artifacts have more than %1 MB.").arg(maxReadBytes / megabyte));
        unpacked.files.insert(path, readFile(folder + u'/' + files[path]).value_or(QByteArray()));
    }
    return unpacked;
}

Result<QString> adopt(History &history, const Unpacked &unpacked, const QString &folder)
{
    const QString id = unpacked.run.record.id;
    const Result<KeptRun> known = history.load(id);
    const Journal journal = TRY(Journal::read(folder + u"/data"_s));
    const bool gainsData = !journal.snapshots.isEmpty() && !(known && QFile::exists(journalFile(snapshotFolder(id))));
    if (known && !gainsData)
        return id;
    QDir(keptRunFolder(id)).removeRecursively();
    const KeptRun &run = known ? *known : unpacked.run;
    const Result<> added =
        (gainsData ? copyJournal(folder + u"/data"_s, journal, snapshotFolder(id)) : Result<>()).and_then([&] {
            return history.save(keptRunJson(run), statusOf(run.record), known ? KeptFiles() : unpacked.files);
        });
    if (!added)
        QDir(keptRunFolder(id)).removeRecursively();
    return added.and_then([&] { return history.label(id, run.labels); }).map([&] { return id; });
}

} // namespace

Result<> exportRun(History &history, const QString &reference, const QString &file, bool withData)
{
    const QString id = TRY(history.findEnded(reference)).id;
    const KeptRun run = TRY(history.load(id));
    const KeptFiles files = TRY(history.files(id));

    const QTemporaryDir staging;
    TextMap entries;
    const auto stage = [&](const QString &path, const QByteArray &content) {
        entries.insert(path, staging.filePath(path));
        return writeFile(staging.filePath(path), content);
    };
    TRY(stage(u"run.json"_s, compactJson(keptRunJson(run))));
    // Files are named by their digest, so that no name in the archive depends on a machine's locale.
    TextMap places;
    for (const auto &[path, content] : files.asKeyValueRange())
        TRY(stage(places[path] = u"files/"_s + digestOf(content), content));
    if (const QString data = snapshotFolder(id); withData && QFile::exists(journalFile(data))) {
        TRY(stage(journalFile(u"data"_s), readFile(journalFile(data)).value_or(QByteArray())));
        for (const QString &blob : QDir(blobFile(data, {})).entryList(QDir::Files))
            entries.insert(blobFile(u"data"_s, blob), blobFile(data, blob));
    }
    TextMap digests;
    for (const auto &[path, source] : std::as_const(entries).asKeyValueRange())
        digests.insert(path, fileDigest(source));
    const QJsonObject manifest{{u"flowbench"_s, archiveFormatVersion},
                               {u"name"_s, run.labels.title},
                               {u"note"_s, run.labels.note},
                               {u"files"_s, toJsonObject(places)},
                               {u"digests"_s, toJsonObject(digests)}};
    TRY(stage(u"manifest.json"_s, compactJson(manifest)));
    return packArchiveFile(file, entries);
}

Result<QString> importRun(History &history, const QString &file)
{
    if (!QFileInfo(file).isFile())
        return badInput(Tr::tr("There is no file '%1'.").arg(file));
    // Unpack beside the kept runs, so that the data can be hard-linked into place.
    const QTemporaryDir folder(keptRunFolder(u"incoming"_s));
    if (!folder.isValid())
        return fail(Error::Kind::Io,
                    Tr::tr("Cannot create the folder %1: %2").arg(keptRunFolder(u"incoming"_s), folder.errorString()));
    return unpackArchiveFile(file, folder.path(), mostUnpackedBytes(file))
        .and_then([&] { return readUnpacked(folder.path()); })
        .and_then([&](const Unpacked &unpacked) { return adopt(history, unpacked, folder.path()); })
        .map_error([&](const Error &error) {
            return Error{error.kind, Tr::tr("%1 was not imported. %2").arg(file, error.message)};
        });
}

bool looksLikeArchive(const QString &file)
{
    QFile device(file);
    return file.endsWith(archiveSuffix) || (device.open(QIODevice::ReadOnly) && device.read(2) == "\x1f\x8b");
}

} // namespace flowbench
