#pragma once

#include "core/model/jobs/validation.h"

namespace flowbench {

inline constexpr qsizetype maxEnvironments = 10;

/// Returns what `jobs/create` would refuse in a job's sizes, names, schedule and Git source.
[[nodiscard]] QList<JobFault> limitFaults(const Job &job);

} // namespace flowbench
