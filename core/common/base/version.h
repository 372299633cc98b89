#pragma once

#include <QString>

namespace flowbench {

/// Returns the version, such as 0.1.0.
[[nodiscard]] QString flowbenchVersion();

} // namespace flowbench
