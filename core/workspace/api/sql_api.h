#pragma once

#include "core/workspace/rest/router.h"
#include "core/workspace/scheduler/sql_store.h"

namespace flowbench {

/// Creating and reading saved queries, alerts and legacy alerts.
void addSqlApi(Router &router, SqlStore &store);

} // namespace flowbench
