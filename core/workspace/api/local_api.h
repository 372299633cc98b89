#pragma once

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;

/// Adds the routes under /api/flowbench/1/ for sandboxes and runs.
void addLocalApi(Router &router, Scheduler &scheduler, SandboxStore &sandboxes);

} // namespace flowbench
