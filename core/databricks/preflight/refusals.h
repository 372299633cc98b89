#pragma once

#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// Returns the parts of the scenario that only a local sandbox can run or check, in file order.
[[nodiscard]] QList<CopyProblem> refusalsOf(const ReviewInput &subject);

} // namespace flowbench::preflight
