#pragma once

#include "core/workspace/compute/local_execution.h"

#include <QTimer>

namespace flowbench {

/// A notebook that a task runs with `dbutils.notebook.run`. It has a process and a Spark session of its own. What it
/// prints, sets and uses counts as its caller's; its cells are not kept.
class CalledNotebook : public QObject, private TaskObserver {
    Q_OBJECT

public:
    /// `call` is the runtime's request, and `done` gets the reply to it. It deletes itself after that.
    CalledNotebook(LocalExecution &caller, const QJsonObject &call, std::function<void(const QJsonObject &)> done);

    void interrupt();

private:
    void waiting(const QString &activity) override;
    void running() override;
    void printed(const QString &text) override { m_outer.printed(text); }
    void used(const DataUse &data) override { m_outer.used(data); }
    void noticed(const Notice &notice) override { m_outer.noticed(notice); }
    Result<> setTaskValue(const QString &key, const QString &json) override { return m_outer.setTaskValue(key, json); }
    Result<QString> taskValue(const QString &taskKey, const QString &key) override
    {
        return m_outer.taskValue(taskKey, key);
    }
    QString secret(const QString &scope, const QString &key) override { return m_outer.secret(scope, key); }
    void ended(const TaskEnd &end) override;
    void reply(const QJsonObject &answer);

    TaskObserver &m_outer;
    std::function<void(const QJsonObject &)> m_done;
    std::unique_ptr<LocalExecution> m_execution;
    QTimer m_timeout;
};

} // namespace flowbench
