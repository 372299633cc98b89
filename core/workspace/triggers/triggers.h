#pragma once

#include "core/workspace/triggers/armed_trigger.h"

#include <QTimer>

class QFileSystemWatcher;

namespace flowbench {

class Router;
class StateStore;

/// Starts the jobs of the lasting sandbox when their triggers say so, by a clock that can be moved forward.
class Triggers : public QObject {
    Q_OBJECT

public:
    static constexpr int maxRunsPerAdvance = 1000;

    Triggers(Router &router, Scheduler &scheduler, StateStore &state);

    [[nodiscard]] bool keepsWorkspaceAwake() const;
    /// The switch, the clock and every trigger, as the routes give them.
    [[nodiscard]] QJsonObject describe();
    /// Turning them off forgets what they have seen, and puts the clock back.
    [[nodiscard]] Result<> setEnabled(bool enabled);
    /// Gives the runs that fell due, in order. When they would be too many, nothing moves.
    [[nodiscard]] Result<QList<qint64>> advance(qint64 stepMs);

private:
    using Armed = QMap<QString, ArmedTrigger>;

    [[nodiscard]] qint64 nowMs() const;
    [[nodiscard]] Result<> storeClock(bool enabled, qint64 offsetMs);
    void remember(const QString &id);
    void armAll();
    void arm(qint64 jobId);
    void follow(JobRun &run);
    void lookAtData();
    void watch(const QSet<QString> &folders);
    void checkWithin(qint64 delayMs);
    void check();
    [[nodiscard]] QList<qint64> start(const QList<std::pair<QString, RunRequest>> &firings);

    Scheduler &m_scheduler;
    StateStore &m_state;
    bool m_enabled = false;
    qint64 m_offsetMs = 0;
    Armed m_armed;
    QHash<QString, QString> m_failures; ///< By trigger: why its last run did not start, or it could not be stored.
    QTimer m_timer;
    QFileSystemWatcher *m_watcher = nullptr;
};

} // namespace flowbench
