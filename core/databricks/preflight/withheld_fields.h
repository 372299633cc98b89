#pragma once

#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// What `expect` and `lineage` ask of the runs.
struct Expected {
    QList<JobFault> withheld;          ///< What Databricks does not give. The paths start at the scenario.
    QMap<QString, QStringList> values; ///< The task values that a probe can read: keys by task.
};

/// Reads the files of lineage templates.
[[nodiscard]] Expected expectedOf(const Subject &subject);

} // namespace flowbench::preflight
