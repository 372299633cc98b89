#pragma once

#include "core/bundle/bundle.h"
#include "core/jobs/run_record.h"
#include "core/jobs/validation.h"

namespace flowbench {

/// Paths and states in `expect` that no record of the job can have. Each fault's path starts below `expect`.
[[nodiscard]] QList<JobFault> checkExpect(const QJsonObject &expect, const Bundle &bundle, const Job &job);

/// Compares only the keys that `expect` names. Without `result` it still wants `SUCCESS`.
[[nodiscard]] QList<Mismatch> mismatches(const QJsonObject &expect, const RunRecord &record);

} // namespace flowbench
