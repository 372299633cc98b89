#pragma once

#include "core/common/base/result.h"

namespace flowbench {

enum class FileAccess { Default, OwnerOnly };

[[nodiscard]] Result<QByteArray> readFile(const QString &path);

/// Creates the parent folders and writes atomically: on failure, an existing file stays intact.
[[nodiscard]] Result<> writeFile(const QString &path, const QByteArray &content,
                                 FileAccess access = FileAccess::Default);

[[nodiscard]] Result<> makeFolder(const QString &path, FileAccess access = FileAccess::Default);

/// Replaces `target`, creating the folders above it. The copy is writable by its owner.
[[nodiscard]] Result<> copyFile(const QString &source, const QString &target);
/// Hard-links `source`, which must never change, to `target`, creating the parent folders. Falls back to a copy where
/// the file system has no hard links.
[[nodiscard]] Result<> linkFile(const QString &source, const QString &target);

/// Removes a file or folder, also where a task has left folders read-only. Links are not followed.
[[nodiscard]] Result<> removeTree(const QString &path);

/// Lets the owner list the folder and change what is in it.
void makeFolderWritable(const QString &path);

/// Whether a path that should be relative could lead out of its folder.
[[nodiscard]] bool leadsOutside(const QString &path);

} // namespace flowbench
