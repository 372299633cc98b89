#pragma once

#include <QObject>

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;
class StateStore;

class Assets : public QObject {
    Q_OBJECT

public:
    Assets(Router &router, Scheduler &scheduler, SandboxStore &sandboxes, StateStore &state);
};

} // namespace flowbench
