#include "core/workspace/triggers/triggers.h"

namespace flowbench {

Triggers::Triggers(Router &, Scheduler &, SandboxStore &, StateStore &) {}

} // namespace flowbench
