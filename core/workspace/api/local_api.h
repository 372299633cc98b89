#pragma once

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;

/// The calls under /api/flowbench/1/ that concern sandboxes and runs.
void addLocalApi(Router &router, Scheduler &scheduler, SandboxStore &sandboxes);

} // namespace flowbench
