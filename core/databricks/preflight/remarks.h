#pragma once

#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// The warehouses that a run would start, and each `run_as` that the copies drop.
[[nodiscard]] QStringList remarksOn(const Subject &subject, const QString &chosenWarehouse);

} // namespace flowbench::preflight
