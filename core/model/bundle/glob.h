#pragma once

#include <QStringList>

namespace flowbench {

/// A bundle's globs have `*`, `?` and `[...]`, which match dot files but never `/`. So `**` is just `*`.
[[nodiscard]] bool isGlob(const QString &pattern);
[[nodiscard]] bool globMatches(const QString &pattern, const QString &path);

/// Returns the matching files and folders as clean absolute paths, sorted by bytes. `folder` is taken literally.
[[nodiscard]] QStringList expandGlob(const QString &folder, const QString &pattern);

[[nodiscard]] bool beforeInBytes(const QString &a, const QString &b);

} // namespace flowbench
