#pragma once

#include "core/common/base/result.h"

namespace flowbench {

/// Splits a client's absolute path into its components. `..` is refused, wherever it leads.
[[nodiscard]] Result<QStringList> stepsOfPath(const QString &path);

/// Returns the path of `steps` below `root`, which need not exist. Fails if a symbolic link on it leaves `root`.
[[nodiscard]] Result<QString> confinedFile(const QString &root, const QStringList &steps);

/// Returns whether a file is in the way of creating `folder` or one of its parents.
[[nodiscard]] bool isBlockedByFile(QString folder);

/// Removes a file, a link, or a folder with its contents, without following links. The path is free at once: a folder
/// is moved to the trash and then deleted on a worker thread.
[[nodiscard]] Result<> discardTree(const QString &path);

} // namespace flowbench
