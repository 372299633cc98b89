#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {
struct Bundle;
}

namespace flowbench::ui {

/// The job of the bundle that a Run Job task starts; empty when it is none of the bundle's.
[[nodiscard]] Job childJobOf(const Bundle &bundle, const Task &task);

} // namespace flowbench::ui
