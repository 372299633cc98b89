#pragma once

#include <QObject>

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;
class StateStore;

class Triggers : public QObject {
    Q_OBJECT

public:
    Triggers(Router &router, Scheduler &scheduler, SandboxStore &sandboxes, StateStore &state);

    [[nodiscard]] bool keepsWorkspaceAwake() const { return false; }
};

} // namespace flowbench
