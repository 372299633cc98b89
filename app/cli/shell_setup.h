#pragma once

#include "core/common/base/result.h"

namespace flowbench::cli {

[[nodiscard]] QString shellWord(QString text);
/// Gives the folder of a `databricks` that calls this program, with this home.
[[nodiscard]] Result<QString> writeStandIn();

} // namespace flowbench::cli
