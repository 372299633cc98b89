#pragma once

#include "core/common/base/result.h"

namespace flowbench {

/// Where the Python and Scala sources that this program carries are, once unpackRuntime() has succeeded.
[[nodiscard]] QString runtimeFolder();
[[nodiscard]] Result<> unpackRuntime();

/// A file of `resources/runtime`, without touching the disk.
[[nodiscard]] QByteArray runtimeFile(const QString &name);
/// Changes whenever a file below that folder of `resources/runtime` does.
[[nodiscard]] QByteArray runtimeDigest(const QString &folder);

/// A short name for a folder of the cache that depends on `content`.
[[nodiscard]] QString cacheKey(const QByteArray &content);

} // namespace flowbench
