#pragma once

#include "core/workspace/data_api/statement.h"
#include "core/workspace/rest/router.h"

namespace flowbench {

class Scheduler;

/// Serves the SQL Statement Execution API, and runs the statements with which other routes change a catalog.
class StatementsApi : public QObject {
public:
    StatementsApi(Router &router, Scheduler &scheduler, QObject *parent);

    /// Runs an internal statement that API clients cannot see. `request` is as for Statement's constructor.
    void run(const Sandbox &sandbox, const QJsonObject &request, const std::function<void(Result<>)> &done);
    void cancelAllIn(const QString &sandboxId);
    [[nodiscard]] bool isBusy() const;

private:
    [[nodiscard]] Statement *start(const Sandbox &sandbox, const QJsonObject &request);
    void execute(const ApiCall &call, const Sandbox &sandbox, const ApiReply &reply);
    [[nodiscard]] Result<Statement *> statementOf(const ApiCall &call, const Sandbox &sandbox) const;
    void forgetOldest();

    Scheduler &m_scheduler;
    QHash<QString, Statement *> m_statements;
    QStringList m_ended; ///< Oldest first.
    qint64 m_keptBytes = 0;
};

} // namespace flowbench
