#pragma once

#include "core/run/client/rest_client.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

/// The kinds of resource that a task names by id: jobs, pipelines and alerts.
[[nodiscard]] QStringList runnableKinds();

/// The settings of one of those as the workspace has them, made fit to be created again: without what the workspace
/// adds, with what it does not give back taken from `bundle`, and naming the others by `${resources...}`, so that
/// copies can name copies. `NotFound` when it is not among `ids`, or has been deleted. Blocks.
[[nodiscard]] JsonResult readDeployedSettings(RestClient &rest, const Bundle &bundle, const QString &kind,
                                              const QString &key, const ResourceIds &ids);

/// Each value keeps the place of the one that it replaces.
[[nodiscard]] Bundle withResource(Bundle bundle, const Resource &resource);

} // namespace flowbench
