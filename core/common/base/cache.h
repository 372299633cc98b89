#pragma once

#include "core/common/base/result.h"

#include <functional>
#include <stop_token>

namespace flowbench {

/// Calls `fill` on an empty cache `folder` unless an earlier call completed it, while other threads and processes wait.
/// The leftovers of an interrupted call are removed first. The folder is then kept for as long as this process runs,
/// and the least recently used other folders are evicted if the cache is over its limit. Blocks.
[[nodiscard]] Result<> fillCacheFolder(const QString &folder, const std::function<Result<>()> &fill,
                                       const std::stop_token &stop = {});
[[nodiscard]] bool isCacheFolderFilled(const QString &folder);

/// Marks a cache folder as in use, as fillCacheFolder() does, when another program fills it incrementally.
void useCacheFolder(const QString &folder);

} // namespace flowbench
