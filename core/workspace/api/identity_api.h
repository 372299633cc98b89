#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

/// The current user.
void addIdentityApi(Router &router);

} // namespace flowbench
