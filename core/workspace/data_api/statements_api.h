#pragma once

#include "core/workspace/data_api/statement.h"
#include "core/workspace/rest/router.h"

namespace flowbench {

class Scheduler;

/// SQL Statement Execution, and the statements by which other calls change a catalog.
class StatementsApi : public QObject {
public:
    StatementsApi(Router &router, Scheduler &scheduler, QObject *parent);

    /// For a request as Statement takes it. Nobody else can see this statement.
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
