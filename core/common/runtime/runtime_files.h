#pragma once

#include "core/common/base/result.h"

namespace flowbench {

/// The folder that holds this program's embedded Python and Scala sources, once unpackRuntime() has succeeded.
[[nodiscard]] QString runtimeFolder();
[[nodiscard]] Result<> unpackRuntime();

/// Returns the content of a file embedded from `resources/runtime`, without touching the disk.
[[nodiscard]] QByteArray runtimeFile(const QString &name);
/// Returns a hash of the embedded files below `folder` in `resources/runtime`.
[[nodiscard]] QByteArray runtimeDigest(const QString &folder);

/// Returns a short hash of `content`, to name a cache folder.
[[nodiscard]] QString cacheKey(const QByteArray &content);

} // namespace flowbench
