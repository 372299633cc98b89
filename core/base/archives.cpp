#include "core/base/archives.h"

#include <QDir>
#include <archive.h>
#include <archive_entry.h>

namespace flowbench {

namespace {

using Handle = std::unique_ptr<archive, int (*)(archive *)>;

QString faultOf(const Handle &handle)
{
    return QString::fromUtf8(archive_error_string(handle.get()));
}

bool leadsOutside(const QString &path)
{
    return path.startsWith(u'/') || QDir::cleanPath(path).section(u'/', 0, 0) == u"..";
}

} // namespace

Result<QByteArray> packArchive(const ArchiveFiles &files)
{
    QByteArray bytes;
    const Handle writer(archive_write_new(), archive_write_free);
    archive_write_add_filter_gzip(writer.get());
    archive_write_set_format_pax_restricted(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    const auto append = [](archive *, void *target, const void *data, size_t size) {
        static_cast<QByteArray *>(target)->append(static_cast<const char *>(data), static_cast<qsizetype>(size));
        return static_cast<la_ssize_t>(size);
    };
    bool isWhole = archive_write_open(writer.get(), &bytes, nullptr, append, nullptr) == ARCHIVE_OK;
    for (const auto &[path, content] : files.asKeyValueRange()) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.toUtf8().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), content.size());
        isWhole = isWhole && archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN
                  && archive_write_data(writer.get(), content.constData(), content.size()) == content.size();
    }
    if (archive_write_close(writer.get()) != ARCHIVE_OK || !isWhole)
        return fail(Error::Kind::Io, Tr::tr("Cannot write an archive: %1").arg(faultOf(writer)));
    return bytes;
}

Result<ArchiveFiles> unpackArchive(const QByteArray &bytes, const QStringList &wanted, qint64 maxBytes)
{
    const Handle reader(archive_read_new(), archive_read_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_format_tar(reader.get());
    const auto damaged = [&] {
        return badInput(Tr::tr("The archive is cut short or damaged: %1").arg(faultOf(reader)));
    };
    if (archive_read_open_memory(reader.get(), bytes.constData(), bytes.size()) != ARCHIVE_OK)
        return damaged();
    ArchiveFiles files;
    archive_entry *entry = nullptr;
    qint64 room = maxBytes;
    for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return damaged();
        const QString path = QDir::cleanPath(QString::fromUtf8(archive_entry_pathname(entry)));
        const QString linked = QString::fromUtf8(archive_entry_symlink(entry));
        if (leadsOutside(path) || leadsOutside(QString::fromUtf8(archive_entry_hardlink(entry)))
            || (!linked.isEmpty() && leadsOutside(QFileInfo(path).dir().filePath(linked))))
            return badInput(Tr::tr("The archive holds '%1', which leads outside its folder.").arg(path));
        const qint64 size = archive_entry_size(entry);
        if (size < 0 || size > room)
            return badInput(Tr::tr("The archive unpacks to more than %1 MB.").arg(maxBytes / 1024 / 1024));
        room -= size;
        if (!wanted.contains(path))
            continue;
        QByteArray content(size, Qt::Uninitialized);
        if (archive_read_data(reader.get(), content.data(), content.size()) != size)
            return damaged();
        files.insert(path, content);
    }
    return files;
}

} // namespace flowbench
