#pragma once

namespace flowbench {

class Router;
class Scheduler;

/// Adds the route that lists the notifications a run would have sent, given its settings and attempts. None is sent.
void addRunNotifications(Router &router, const Scheduler &scheduler);

} // namespace flowbench
