#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// Returns the notifications that the job would have sent for the run so far, one for each recipient and event.
[[nodiscard]] QList<Notification> notificationsFor(const Job &job, const RunRecord &record);

} // namespace flowbench
