#pragma once

namespace flowbench {

class Router;
class Scheduler;
class StateStore;

/// Records whom each run of the lasting sandbox would have told, and serves that. Nothing is ever sent.
void addRunNotifications(Router &router, Scheduler &scheduler, StateStore &state);

} // namespace flowbench
