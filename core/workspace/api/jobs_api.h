#pragma once

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;

/// The calls under /api/2.2/jobs/.
void addJobsApi(Router &router, Scheduler &scheduler, const SandboxStore &sandboxes);

} // namespace flowbench
