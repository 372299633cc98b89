#pragma once

#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// What `expect` and `lineage` ask of the runs.
struct Expected {
    QList<JobFault> withheld;          ///< Fields that Databricks does not report, with their paths in the scenario.
    QMap<QString, QStringList> values; ///< By task, the keys of the task values that a probe can read.
};

/// Checks every step's `expect` and `lineage`. It reads lineage template files from disk.
[[nodiscard]] Expected expectedOf(const ReviewInput &subject);

} // namespace flowbench::preflight
