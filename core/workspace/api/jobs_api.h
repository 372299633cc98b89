#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

class Permissions;
class Scheduler;

/// Adds the routes that create, read and change jobs.
void addJobsApi(Router &router, Scheduler &scheduler, Permissions &permissions);

/// Adds a call such as "GET", "runs/get" to every version of the Jobs API.
void addJobsCall(Router &router, const QByteArray &method, const QByteArray &name,
                 const std::function<ApiResult(const ApiCall &)> &handler);

} // namespace flowbench
