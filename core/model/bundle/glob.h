#pragma once

#include <QStringList>

namespace flowbench {

/// A bundle's globs have `*`, `?` and `[...]`, which match dot files but never `/`. So `**` is just `*`.
[[nodiscard]] bool isGlob(const QString &pattern);
[[nodiscard]] bool globMatches(const QString &pattern, const QString &path);

/// The files and folders that match, as clean absolute paths sorted by bytes. Nothing in `folder` is a wildcard.
[[nodiscard]] QStringList expandGlob(const QString &folder, const QString &pattern);

[[nodiscard]] bool beforeInBytes(const QString &a, const QString &b);

} // namespace flowbench
