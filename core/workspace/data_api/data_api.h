#pragma once

#include <QObject>

namespace flowbench {

class Router;
class SandboxStore;
class Scheduler;
class StatementsApi;
class StateStore;

/// Serves what jobs work on: files, catalogs, secrets and SQL.
class DataApi : public QObject {
    Q_OBJECT

public:
    DataApi(Router &router, Scheduler &scheduler, SandboxStore &sandboxes, StateStore &state);

    /// Returns whether a SQL statement is pending or running.
    [[nodiscard]] bool isBusy() const;

private:
    StatementsApi *m_statements;
};

} // namespace flowbench
