#pragma once

#include "core/common/base/result.h"

#include <QMap>

namespace flowbench {

/// Files by their path in an archive.
using ArchiveFiles = QMap<QString, QByteArray>;

/// A gzip tar. Blocks.
[[nodiscard]] Result<QByteArray> packArchive(const ArchiveFiles &files);

/// Reads a gzip tar to its end and gives those of the `wanted` files that it has. Nothing reaches the disk. It is
/// `BadInput` when it is damaged, unpacks to more than `maxBytes`, or has a path or link that leads outside it. Blocks.
[[nodiscard]] Result<ArchiveFiles> unpackArchive(const QByteArray &bytes, const QStringList &wanted, qint64 maxBytes);

/// Writes a gzip tar of `files` (a path in it to a file on the disk), whole or not at all. Blocks.
[[nodiscard]] Result<> packArchiveFile(const QString &archive, const TextMap &files);

/// As unpackArchive(), but of a file, and into `folder`. It refuses anything but plain files and folders. Blocks.
[[nodiscard]] Result<> unpackArchiveFile(const QString &archive, const QString &folder, qint64 maxBytes);

} // namespace flowbench
