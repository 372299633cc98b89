#pragma once

namespace flowbench {

class Router;
class Triggers;

void addTriggersApi(Router &router, Triggers &triggers);

} // namespace flowbench
