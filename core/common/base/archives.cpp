#include "core/common/base/archives.h"

#include "core/common/base/files.h"

#include <QBuffer>
#include <QDir>
#include <QSaveFile>

#include <archive.h>
#include <archive_entry.h>

namespace flowbench {

namespace {

using Handle = std::unique_ptr<archive, int (*)(archive *)>;
using Opener = std::function<std::unique_ptr<QIODevice>(const QString &path)>;

constexpr qint64 blockBytes = qint64(256) * 1024;

QString faultOf(const Handle &handle)
{
    return QString::fromUtf8(archive_error_string(handle.get()));
}

tl::unexpected<Error> damaged(const Handle &reader)
{
    return badInput(Tr::tr("The archive is cut short or damaged: %1").arg(faultOf(reader)));
}

Result<> pack(QIODevice &target, const QStringList &paths, const Opener &open)
{
    const Handle writer(archive_write_new(), archive_write_free);
    archive_write_add_filter_gzip(writer.get());
    archive_write_set_format_pax_restricted(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    const auto append = [](archive *handle, void *device, const void *data, size_t size) -> la_ssize_t {
        const qint64 written =
            static_cast<QIODevice *>(device)->write(static_cast<const char *>(data), static_cast<qint64>(size));
        if (written < 0)
            archive_set_error(handle, EIO, "%s", qPrintable(static_cast<QIODevice *>(device)->errorString()));
        return written;
    };
    bool isWhole = archive_write_open(writer.get(), &target, nullptr, append, nullptr) == ARCHIVE_OK;
    for (const QString &path : paths) {
        const std::unique_ptr<QIODevice> source = open(path);
        if (!source->open(QIODevice::ReadOnly))
            return fail(Error::Kind::Io, Tr::tr("Cannot read %1: %2").arg(path, source->errorString()));
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.toUtf8().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), source->size());
        isWhole = isWhole && archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN;
        while (isWhole && !source->atEnd()) {
            const QByteArray block = source->read(blockBytes);
            isWhole =
                !block.isEmpty() && archive_write_data(writer.get(), block.constData(), block.size()) == block.size();
        }
    }
    if (archive_write_close(writer.get()) != ARCHIVE_OK || !isWhole)
        return fail(Error::Kind::Io, Tr::tr("Cannot write an archive: %1").arg(faultOf(writer)));
    return {};
}

Handle newReader()
{
    Handle reader(archive_read_new(), archive_read_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_format_tar(reader.get());
    return reader;
}

/// `visit` may read the entry's data.
Result<> forEachEntry(const Handle &reader, qint64 maxBytes,
                      const std::function<Result<>(const QString &path, archive_entry *entry)> &visit)
{
    // Each entry counts for at least this much, since an empty file takes disk space too.
    constexpr qint64 leastBytes = 4096;
    archive_entry *entry = nullptr;
    qint64 room = maxBytes;
    for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return damaged(reader);
        const QString path = QDir::cleanPath(QString::fromUtf8(archive_entry_pathname(entry)));
        const QString linked = QString::fromUtf8(archive_entry_symlink(entry));
        if (leadsOutside(path) || leadsOutside(QString::fromUtf8(archive_entry_hardlink(entry)))
            || (!linked.isEmpty() && leadsOutside(QFileInfo(path).dir().filePath(linked))))
            return badInput(Tr::tr("The archive holds '%1', which leads outside its folder.").arg(path));
        const qint64 size = archive_entry_size(entry);
        if (size < 0 || size > room)
            return badInput(Tr::tr("The archive unpacks to more than %1 MB.").arg(maxBytes / 1024 / 1024));
        room -= std::max(size, leastBytes);
        TRY(visit(path, entry));
    }
    return {};
}

Result<> writeEntry(const Handle &reader, const QString &path)
{
    QFile file(path);
    bool isWritten = makeFolder(QFileInfo(path).path()) && file.open(QIODevice::WriteOnly);
    QByteArray block(blockBytes, Qt::Uninitialized);
    for (la_ssize_t size = 0; isWritten && (size = archive_read_data(reader.get(), block.data(), block.size())) != 0;) {
        if (size < 0)
            return damaged(reader);
        isWritten = file.write(block.constData(), size) == size;
    }
    if (!isWritten || !file.flush())
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(path, file.errorString()));
    return {};
}

} // namespace

Result<QByteArray> packArchive(const ArchiveFiles &files)
{
    QBuffer target;
    target.open(QIODevice::WriteOnly);
    const auto open = [&](const QString &path) {
        auto source = std::make_unique<QBuffer>();
        source->setData(files[path]);
        return source;
    };
    return pack(target, files.keys(), open).map([&] { return target.data(); });
}

Result<> packArchiveFile(const QString &archive, const TextMap &files)
{
    QSaveFile target(archive);
    const auto unwritten = [&] {
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(archive, target.errorString()));
    };
    if (!target.open(QIODevice::WriteOnly))
        return unwritten();
    TRY(pack(target, files.keys(), [&](const QString &path) { return std::make_unique<QFile>(files[path]); }));
    return target.flush() && target.commit() ? Result<>() : unwritten();
}

Result<ArchiveFiles> unpackArchive(const QByteArray &bytes, const QStringList &wanted, qint64 maxBytes)
{
    const Handle reader = newReader();
    if (archive_read_open_memory(reader.get(), bytes.constData(), bytes.size()) != ARCHIVE_OK)
        return damaged(reader);
    ArchiveFiles files;
    const auto read = [&](const QString &path, archive_entry *entry) -> Result<> {
        if (!wanted.contains(path))
            return {};
        QByteArray &content = files[path] = QByteArray(archive_entry_size(entry), Qt::Uninitialized);
        return archive_read_data(reader.get(), content.data(), content.size()) == content.size() ? Result<>()
                                                                                                 : damaged(reader);
    };
    return forEachEntry(reader, maxBytes, read).map([&] { return files; });
}

Result<> unpackArchiveFile(const QString &archive, const QString &folder, qint64 maxBytes)
{
    const Handle reader = newReader();
    if (archive_read_open_filename(reader.get(), QFile::encodeName(archive).constData(), blockBytes) != ARCHIVE_OK)
        return damaged(reader);
    return forEachEntry(reader, maxBytes, [&](const QString &path, archive_entry *entry) -> Result<> {
        if (archive_entry_filetype(entry) == AE_IFDIR)
            return {};
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
            return badInput(Tr::tr("The archive holds '%1', which is no plain file.").arg(path));
        return writeEntry(reader, folder + u'/' + path);
    });
}

} // namespace flowbench
