#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/references.h"

namespace flowbench {

struct JobFault {
    QString message;
    JsonPath path; ///< Where the error is in the job's settings.
    QString rule;
};

/// Returns the errors that keep the job from being created. A job without any can be scheduled.
[[nodiscard]] QList<JobFault> validateJob(const Job &job);
/// An overload for a caller that already has the job's referenceUses().
[[nodiscard]] QList<JobFault> validateJob(const Job &job, const QList<ReferenceUse> &uses);

} // namespace flowbench
