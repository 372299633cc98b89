#pragma once

#include "core/model/jobs/validation.h"

namespace flowbench {

inline constexpr qsizetype maxEnvironments = 10;

/// What `jobs/create` refuses in a job's sizes, names, schedule and Git source.
[[nodiscard]] QList<JobFault> limitFaults(const Job &job);

} // namespace flowbench
