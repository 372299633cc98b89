#pragma once

#include "core/workspace/api/dbt_artifacts.h"

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;

/// The calls under /api/2.2/jobs/.
void addJobsApi(Router &router, Scheduler &scheduler, const DbtArtifacts &artifacts);

} // namespace flowbench
