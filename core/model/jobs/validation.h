#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/references.h"

namespace flowbench {

struct JobFault {
    QString message;
    JsonPath path; ///< In the job's settings.
    QString rule;
};

/// What keeps the job from being created. A job without faults can be scheduled.
[[nodiscard]] QList<JobFault> validateJob(const Job &job);
/// For a caller that has the job's referenceUses() already.
[[nodiscard]] QList<JobFault> validateJob(const Job &job, const QList<ReferenceUse> &uses);

} // namespace flowbench
