#pragma once

#include <QString>

namespace flowbench {

/// Whether a bundle's path names a file on this machine: it is neither absolute nor a URL.
[[nodiscard]] bool isLocalPath(const QString &path);

/// Whether the Databricks CLI takes an environment's dependency for a local path.
[[nodiscard]] bool isLocalDependency(const QString &dependency);

} // namespace flowbench
