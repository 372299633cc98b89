#pragma once

#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// What only a sandbox can do or tell, in the order of the file.
[[nodiscard]] QList<CopyProblem> refusalsOf(const Subject &subject);

} // namespace flowbench::preflight
