#pragma once

namespace flowbench {

class Router;
class StateStore;
struct Sandbox;

/// `secrets/...`. Those of the `lasting` sandbox are read from `state`, and kept there.
void addSecretsApi(Router &router, StateStore &state, const Sandbox &lasting);

} // namespace flowbench
