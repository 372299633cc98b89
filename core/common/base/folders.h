#pragma once

#include <QString>

namespace flowbench {

/// Settings, kept runs and the local workspace: `FLOWBENCH_HOME`, else the user's data folder. May not exist yet.
[[nodiscard]] QString homeFolder();

/// Downloads and environments: `FLOWBENCH_CACHE`, else the user's cache folder.
/// Several workspaces may share it, so whoever fills a part of it holds a lock.
[[nodiscard]] QString cacheFolder();

} // namespace flowbench
