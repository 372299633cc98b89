#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {
struct Bundle;
}

namespace flowbench::ui {

/// Returns the job that a Run Job task starts, or an empty job if that one is not in the bundle.
[[nodiscard]] Job childJobOf(const Bundle &bundle, const Task &task);

} // namespace flowbench::ui
