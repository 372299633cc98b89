#pragma once

#include "core/common/base/result.h"

namespace flowbench::cli {

[[nodiscard]] QString shellWord(QString text);
/// Writes a `databricks` script that calls this program with the current home and cache. Returns the script's folder.
[[nodiscard]] Result<QString> writeStandIn();

} // namespace flowbench::cli
