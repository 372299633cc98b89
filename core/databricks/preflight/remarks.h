#pragma once

#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// Returns notes on the warehouses that a run would start, and on each `run_as` that the copies drop.
[[nodiscard]] QStringList remarksOn(const ReviewInput &subject, const QString &chosenWarehouse);

} // namespace flowbench::preflight
