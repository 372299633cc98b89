#pragma once

namespace flowbench {

class Router;

/// Adds the `workspace/...` and `workspace-files/...` routes.
void addWorkspaceFilesApi(Router &router);

} // namespace flowbench
