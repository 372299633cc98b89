#pragma once

#include "core/common/base/result.h"

#include <functional>
#include <stop_token>

namespace flowbench {

/// Calls `fill` on an empty `folder` of the cache, unless an earlier call completed it. Other threads and processes
/// wait meanwhile. What an interrupted call left is removed first. The folder then stays for as long as this process
/// runs, and the least used others are dropped if the cache has outgrown its limit. Blocks.
[[nodiscard]] Result<> fillCacheFolder(const QString &folder, const std::function<Result<>()> &fill,
                                       const std::stop_token &stop = {});
[[nodiscard]] bool isCacheFolderFilled(const QString &folder);

/// As fillCacheFolder(), for a folder that another program fills bit by bit.
void useCacheFolder(const QString &folder);

} // namespace flowbench
