#pragma once

#include "core/workspace/compute/compute.h"
#include "core/workspace/scheduler/tasks/redactor.h"
#include "core/workspace/scheduler/tasks/task_work.h"

namespace flowbench {

/// The work of any task that Compute runs. It records the task's output, within the limits of Databricks.
class CodeWork : public TaskWork, protected TaskObserver {
public:
    explicit CodeWork(TaskRun &run);

    void start() override;
    void stop(const StateDetails &ending) override;

protected:
    [[nodiscard]] TaskRun &run() const { return m_run; }
    void execute(const QJsonObject &settings, const QJsonObject &subject);
    /// Returns the state message for a failure in the task's code.
    [[nodiscard]] virtual QString failureMessage() const { return u"Workload failed, see run output for details"_s; }

    void waiting(const QString &activity) override;
    void running() override;
    void printed(const QString &text) override;
    void cellStarted(const Cell &cell) override;
    void displayed(const RowSet &table) override;
    void pictured(const QString &png) override;
    void used(const DataUse &data) override;
    void queryAnswered(const SqlResult &result) override;
    void alertEvaluated(const QString &state) override;
    void dbtNodeChanged(const QJsonObject &node) override;
    void pipelineLogged(const QJsonObject &event) override;
    void noticed(const Notice &notice) override;
    [[nodiscard]] TaskInstrumentation watch() const override;
    Result<> setTaskValue(const QString &key, const QString &json) override;
    Result<QString> taskValue(const QString &taskKey, const QString &key) override;
    QString secret(const QString &scope, const QString &key) override { return m_redactor.secret(scope, key); }
    void ended(const TaskEnd &end) override;

private:
    TaskRun &m_run;
    Redactor m_redactor;
    qsizetype m_imageCharacters = 0;
    qsizetype m_tableCharacters = 0;
    std::unique_ptr<Execution> m_execution;
};

} // namespace flowbench
