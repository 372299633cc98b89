#pragma once

namespace flowbench {

class Router;
class Scheduler;

/// Serves whom a run would have told, from its own settings and attempts. Nothing is ever sent.
void addRunNotifications(Router &router, const Scheduler &scheduler);

} // namespace flowbench
