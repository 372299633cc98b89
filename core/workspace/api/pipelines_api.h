#pragma once

#include "core/workspace/rest/router.h"
#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {

void addPipelinesApi(Router &router, Scheduler &scheduler);

} // namespace flowbench
