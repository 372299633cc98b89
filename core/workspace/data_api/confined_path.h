#pragma once

#include "core/common/base/result.h"

namespace flowbench {

/// The names in an absolute path that a client gave. `..` is refused, wherever it leads.
[[nodiscard]] Result<QStringList> stepsOfPath(const QString &path);

/// The file at `steps` below `root`, which need not exist. A symbolic link on the way must stay below `root`.
[[nodiscard]] Result<QString> confinedFile(const QString &root, const QStringList &steps);

/// Whether a file stands where `folder`, or a folder above it, would have to be made.
[[nodiscard]] bool isBlockedByFile(QString folder);

/// Removes a file, a link, or a folder with all that it holds. It follows no link.
/// It is gone from its place at once, and a large folder is then removed off the workspace's thread.
[[nodiscard]] Result<> discardTree(const QString &path);

} // namespace flowbench
