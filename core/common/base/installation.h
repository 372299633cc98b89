#pragma once

#include <QString>

// Each is found from the running program, so a build folder and any install prefix work alike.
namespace flowbench {

/// Of `flowbench`, `flowbench-gui` or `flowbench-keychain`. The window's is missing without its package.
[[nodiscard]] QString programPath(const QString &name);
[[nodiscard]] QString libraryFolder();
[[nodiscard]] QString sampleFolder();

} // namespace flowbench
