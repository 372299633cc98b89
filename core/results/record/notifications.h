#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// Whom a job with these settings has told of the run so far, once for each recipient and event.
[[nodiscard]] QList<Notification> notificationsFor(const Job &job, const RunRecord &record);

} // namespace flowbench
