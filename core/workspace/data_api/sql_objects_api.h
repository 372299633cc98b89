#pragma once

namespace flowbench {

class Router;
class SqlStore;
class StateStore;
struct Sandbox;

/// Saved queries, alerts and warehouses. Those of the `lasting` sandbox are read from `state`, and kept there.
void addSqlObjectsApi(Router &router, SqlStore &store, StateStore &state, const Sandbox &lasting);

} // namespace flowbench
