#pragma once

#include "core/workspace/triggers/armed_trigger.h"

#include <QTimer>

class QFileSystemWatcher;

namespace flowbench {

class Router;
class WorkQueue;
class StateStore;

/// Starts the jobs of the lasting sandbox when their triggers say so, by a clock that can be moved forward.
class Triggers : public QObject {
    Q_OBJECT

public:
    static constexpr int maxRunsPerAdvance = 1000;

    Triggers(Router &router, Scheduler &scheduler, StateStore &state);

    [[nodiscard]] bool keepsWorkspaceAwake() const;
    /// Calls `done` once the triggers know their data as it is now, and their times for the next `aheadMs`.
    void refresh(qint64 aheadMs, const std::function<void()> &done);

    /// The switch, the clock and every trigger, as the routes give them. Refresh first.
    [[nodiscard]] QJsonObject describe() const;
    /// Turning them off forgets what they have seen, and puts the clock back.
    [[nodiscard]] Result<> setEnabled(bool enabled);
    /// Gives the runs that fell due, in order. When they would be too many, nothing moves. Refresh first.
    [[nodiscard]] Result<QList<qint64>> advance(qint64 stepMs);

private:
    using Armed = QMap<QString, ArmedTrigger>;

    [[nodiscard]] qint64 nowMs() const;
    [[nodiscard]] Result<> storeClock(bool enabled, qint64 offsetMs);
    void remember(const QString &id);
    void armAll();
    void arm(qint64 jobId);
    void follow(JobRun &run);
    void take(const QMap<QString, Findings> &all);
    void watch(const QSet<QString> &folders);
    void checkWithin(qint64 delayMs);
    void check();
    void fireWhatIsDue();
    [[nodiscard]] QList<qint64> start(const QList<std::pair<QString, RunRequest>> &firings);

    Scheduler &m_scheduler;
    StateStore &m_state;
    WorkQueue &m_fileWork;
    bool m_isChecking = false;
    bool m_enabled = false;
    qint64 m_offsetMs = 0;
    Armed m_armed;
    QHash<QString, QString> m_failures; ///< By trigger: why its last run did not start, or it could not be stored.
    QTimer m_timer;
    QFileSystemWatcher *m_watcher = nullptr;
};

} // namespace flowbench
