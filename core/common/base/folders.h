#pragma once

#include <QString>

namespace flowbench {

/// The folder for settings, runs and the workspace: `FLOWBENCH_HOME`, else the user's data folder. May not exist yet.
[[nodiscard]] QString homeFolder();

/// The folder for downloads and environments: `FLOWBENCH_CACHE`, else the user's cache folder.
/// Several workspaces may share it, so whoever fills a part of it holds a lock.
[[nodiscard]] QString cacheFolder();

} // namespace flowbench
