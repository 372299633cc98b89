#pragma once

#include "core/workspace/compute/compute.h"
#include "core/workspace/scheduler/pipelines/event_log.h"

#include <QObject>

namespace flowbench {

class Scheduler;
class UpdateRun;

/// A pipeline of the local workspace, with its updates and their events.
class Pipeline : public QObject {
    Q_OBJECT

public:
    Pipeline(Scheduler &scheduler, const QJsonObject &spec, Sandbox sandbox, const QString &storageKey);
    ~Pipeline() override;

    [[nodiscard]] QString id() const { return m_id; }
    /// Returns the id under which the pipeline's checkpoints and private tables are stored.
    [[nodiscard]] QString storageId() const { return m_storageId; }
    [[nodiscard]] const QJsonObject &spec() const { return m_spec; }
    [[nodiscard]] const Sandbox &sandbox() const { return m_sandbox; }
    [[nodiscard]] qint64 modifiedMs() const { return m_modifiedMs; }
    [[nodiscard]] Scheduler &scheduler() const { return m_scheduler; }
    [[nodiscard]] EventLog &events() { return m_events; }
    void setSpec(const QJsonObject &spec);

    /// Newest first.
    [[nodiscard]] const QList<UpdateRun *> &updates() const { return m_updates; }
    /// Returns null if the pipeline is idle.
    [[nodiscard]] UpdateRun *activeUpdate() const;
    /// `options` are the fields of the REST call. `task`, if given, receives the update's events until it ends.
    [[nodiscard]] Result<UpdateRun *> startUpdate(const QJsonObject &options, TaskObserver *task = nullptr);
    void stop();

    /// Returns the JSON to save for the pipeline, including its latest updates.
    [[nodiscard]] QJsonObject stored() const;
    /// Restores the pipeline from the result of stored().
    void restore(const QJsonObject &stored);

signals:
    void changed();
    void becameIdle();

private:
    Scheduler &m_scheduler;
    QString m_id;
    QString m_storageId;
    QJsonObject m_spec;
    Sandbox m_sandbox;
    qint64 m_modifiedMs = 0;
    EventLog m_events;
    QList<UpdateRun *> m_updates;
};

} // namespace flowbench
