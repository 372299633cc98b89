#pragma once

namespace flowbench {

class Router;
class SqlStore;
class StateStore;
struct Sandbox;

/// Adds the routes for saved queries, alerts and warehouses. `state` stores those of the persistent sandbox.
void addSqlObjectsApi(Router &router, SqlStore &store, StateStore &state, const Sandbox &persistent);

} // namespace flowbench
