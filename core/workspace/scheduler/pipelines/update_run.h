#pragma once

#include "core/workspace/compute/compute.h"
#include "core/workspace/scheduler/tasks/redactor.h"

#include <QObject>

namespace flowbench {

class Pipeline;

/// One update of a pipeline. Compute runs it like a task, and its events go to the pipeline's event log.
class UpdateRun : public QObject, private TaskObserver {
    Q_OBJECT

public:
    UpdateRun(Pipeline &pipeline, QJsonObject options, TaskObserver *task);
    /// Restores an update from the result of stored(). An update that was still active becomes failed.
    UpdateRun(Pipeline &pipeline, const QJsonValue &stored);

    [[nodiscard]] QJsonObject stored() const;
    [[nodiscard]] QString id() const { return m_id; }
    [[nodiscard]] QString state() const { return m_state; }
    [[nodiscard]] QString failure() const { return m_failure; }
    [[nodiscard]] qint64 createdMs() const { return m_createdMs; }
    /// Returns the update's options, including its `cause`.
    [[nodiscard]] const QJsonObject &options() const { return m_options; }
    /// Returns the pipeline's spec as it was when the update started.
    [[nodiscard]] const QJsonObject &spec() const { return m_spec; }

    void cancel();
    /// Stops forwarding events to the pipeline task.
    void leaveTask() { m_task = nullptr; }

signals:
    void finished();

private:
    void waiting(const QString &activity) override;
    void running() override;
    void printed(const QString &text) override;
    void used(const DataUse &data) override;
    void noticed(const Notice &notice) override;
    void pipelineLogged(const QJsonObject &event) override;
    Result<> setTaskValue(const QString &key, const QString &json) override;
    Result<QString> taskValue(const QString &taskKey, const QString &key) override;
    QString secret(const QString &scope, const QString &key) override { return m_redactor.secret(scope, key); }
    void ended(const TaskEnd &end) override;

    void enter(const QString &state, const std::optional<TaskError> &error = {});
    void finish(const QString &state, const TaskEnd &end);

    Pipeline &m_pipeline;
    QString m_id;
    QJsonObject m_options;
    QJsonObject m_spec;
    TaskObserver *m_task = nullptr;
    Redactor m_redactor;
    qint64 m_createdMs;
    QString m_state = u"CREATED"_s;
    QString m_failure;
    std::unique_ptr<Execution> m_execution;
};

} // namespace flowbench
