#pragma once

#include "core/run/client/rest_client.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

/// The kinds of resource that a task names by id: jobs, pipelines and alerts.
[[nodiscard]] QStringList runnableKinds();

/// Returns a deployed resource's settings in a form that can be created again. Fields that the workspace adds are
/// removed, those that it omits come from `bundle`, and other resources are named by `${resources...}`, so that copies
/// can refer to copies. Returns `NotFound` if the resource is not in `ids` or has been deleted. Blocks.
[[nodiscard]] JsonResult readDeployedSettings(RestClient &rest, const Bundle &bundle, const QString &kind,
                                              const QString &key, const ResourceIds &ids);

/// Returns the bundle with that resource's settings replaced. Each value keeps the source location of the old one.
[[nodiscard]] Bundle withResource(Bundle bundle, const Resource &resource);

} // namespace flowbench
