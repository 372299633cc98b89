#pragma once

#include "core/common/base/result.h"

#include <QMap>

namespace flowbench {

/// File contents, keyed by their path in an archive.
using ArchiveFiles = QMap<QString, QByteArray>;

/// Returns `files` as a gzipped tar. Blocks.
[[nodiscard]] Result<QByteArray> packArchive(const ArchiveFiles &files);

/// Reads a whole gzipped tar in memory and returns the `wanted` files that it has. Fails with `BadInput` if the archive
/// is damaged, unpacks to more than `maxBytes`, or has a path or link that leads outside it. Blocks.
[[nodiscard]] Result<ArchiveFiles> unpackArchive(const QByteArray &bytes, const QStringList &wanted, qint64 maxBytes);

/// Writes a gzipped tar atomically. `files` maps each path in the archive to a file on disk. Blocks.
[[nodiscard]] Result<> packArchiveFile(const QString &archive, const TextMap &files);

/// Like unpackArchive(), but extracts an archive file into `folder`. Refuses all but plain files and folders. Blocks.
[[nodiscard]] Result<> unpackArchiveFile(const QString &archive, const QString &folder, qint64 maxBytes);

} // namespace flowbench
