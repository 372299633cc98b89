#pragma once

namespace flowbench {

class Router;

/// Adds the `fs/files` and `fs/directories` routes.
void addVolumeFilesApi(Router &router);

} // namespace flowbench
