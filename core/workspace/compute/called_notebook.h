#pragma once

#include "core/workspace/compute/local_execution.h"

#include <QTimer>

namespace flowbench {

/// A notebook that a task runs with `dbutils.notebook.run`. It has its own process and Spark session. Its printed
/// output, task values and data use are reported as the caller's. Its cells are not kept.
class CalledNotebook : public QObject, private TaskObserver {
    Q_OBJECT

public:
    /// `call` is the Python runtime's request, and `done` receives the reply. The object then deletes itself.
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
