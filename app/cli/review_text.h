#pragma once

#include "core/databricks/preflight/review.h"

namespace flowbench::cli {

/// Lists why the scenario cannot run on Databricks, then what a run there can touch and how to avoid each effect.
[[nodiscard]] QStringList reviewLines(const Review &review);
[[nodiscard]] QJsonObject reviewJson(const Review &review);

} // namespace flowbench::cli
