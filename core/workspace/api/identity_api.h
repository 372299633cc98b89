#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

/// The current user, and the secrets of the calling task's sandbox.
void addIdentityApi(Router &router);

} // namespace flowbench
