#pragma once

#include "core/workspace/triggers/armed_trigger.h"

#include <QTimer>

class QFileSystemWatcher;

namespace flowbench {

class Router;
class WorkQueue;
class StateStore;

/// Starts the persistent sandbox's jobs when their triggers fire. Its clock can be moved forward.
class Triggers : public QObject {
    Q_OBJECT

public:
    static constexpr int maxRunsPerAdvance = 1000;

    Triggers(Router &router, Scheduler &scheduler, StateStore &state);

    [[nodiscard]] bool keepsWorkspaceAwake() const;
    /// Polls the triggers' data and computes their times for the next `aheadMs`, then calls `done`.
    void refresh(qint64 aheadMs, const std::function<void()> &done);

    /// Returns the on/off state, the clock and every trigger as the routes' JSON. Call refresh() first.
    [[nodiscard]] QJsonObject describe() const;
    /// Turning triggers off discards what they have seen, and resets the clock to real time.
    [[nodiscard]] Result<> setEnabled(bool enabled);
    /// Advances the clock and returns the started runs in order. If too many, nothing moves. Call refresh() first.
    [[nodiscard]] Result<QList<qint64>> advance(qint64 stepMs);

private:
    using Armed = QMap<QString, ArmedTrigger>;

    [[nodiscard]] qint64 nowMs() const;
    [[nodiscard]] Result<> storeClock(bool enabled, qint64 offsetMs);
    void remember(const QString &id);
    void armAll();
    void arm(qint64 jobId);
    void follow(JobRun &run);
    void take(const QMap<QString, TriggerPollResult> &all);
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
    QHash<QString, QString> m_failures; ///< By trigger id: why its last run did not start, or why saving it failed.
    QTimer m_timer;
    QFileSystemWatcher *m_watcher = nullptr;
};

} // namespace flowbench
