#pragma once

namespace flowbench {

class Router;

/// `workspace/...` and `workspace-files/...`.
void addWorkspaceFilesApi(Router &router);

} // namespace flowbench
