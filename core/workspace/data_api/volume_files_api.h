#pragma once

namespace flowbench {

class Router;

/// `fs/files` and `fs/directories`.
void addVolumeFilesApi(Router &router);

} // namespace flowbench
