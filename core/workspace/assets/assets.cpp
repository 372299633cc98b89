#include "core/workspace/assets/assets.h"

namespace flowbench {

Assets::Assets(Router &, Scheduler &, SandboxStore &, StateStore &) {}

} // namespace flowbench
