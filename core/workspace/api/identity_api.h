#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

/// Adds the route that returns the current user.
void addIdentityApi(Router &router);

} // namespace flowbench
