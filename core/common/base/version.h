#pragma once

#include <QString>

namespace flowbench {

/// Such as 0.1.0.
[[nodiscard]] QString flowbenchVersion();

} // namespace flowbench
