#pragma once

#include "core/databricks/preflight/review.h"

namespace flowbench::cli {

/// The refusals, then what a run on Databricks can touch, each with its switch.
[[nodiscard]] QStringList reviewLines(const Review &review);
[[nodiscard]] QJsonObject reviewJson(const Review &review);

} // namespace flowbench::cli
