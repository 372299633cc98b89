#pragma once

namespace flowbench {

class Router;
class StateStore;
struct Sandbox;

/// Adds the `secrets/...` routes. The persistent sandbox's secrets are loaded from `state` and saved there.
void addSecretsApi(Router &router, StateStore &state, const Sandbox &persistent);

} // namespace flowbench
