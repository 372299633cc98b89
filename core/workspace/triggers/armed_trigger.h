#pragma once

#include "core/jobs/reference_values.h"
#include "core/jobs/trigger_rules.h"
#include "core/workspace/scheduler/scheduler.h"
#include "core/workspace/triggers/watched_data.h"

namespace flowbench {

/// A trigger that is on, with what it has seen. A value that is told the time, so that a step of the clock can be
/// tried on a copy.
class ArmedTrigger {
public:
    /// Goes on from `memory` if that is of the same settings. Times that have passed since are not made up.
    ArmedTrigger(const StoredJob &job, Trigger trigger, const QJsonObject &memory, qint64 nowMs);

    [[nodiscard]] static QString idFor(qint64 jobId, const Trigger &trigger);

    [[nodiscard]] qint64 jobId() const { return m_jobId; }
    /// What has to survive a restart.
    [[nodiscard]] QJsonObject memory() const;
    /// Why it may not fire, or not for all that it watches. Empty when all is well.
    [[nodiscard]] QString problem() const { return m_problem; }
    /// When it fires unless something changes.
    [[nodiscard]] std::optional<qint64> nextMs() const;
    [[nodiscard]] bool mayStillFire() const { return !m_scheduleEnds || !m_upcoming.isEmpty(); }

    /// Makes each schedule know its next `count` times, unless it knows one after `untilMs`. Blocks for Quartz.
    static void planAhead(QMap<QString, ArmedTrigger> &triggers, qint64 untilMs, int count);
    /// Notes new files and commits as of now, but the first time only what is there. Says whether memory() changed.
    bool look(qint64 nowMs, QSet<QString> &folders);
    /// Gives the run for nextMs(), and moves on.
    [[nodiscard]] RunRequest fire();
    void skipTimesUntil(qint64 nowMs);

    // What a continuous trigger goes by.
    void noteJobIsBusy() { m_restartMs.reset(); }
    void noteJobIsIdle(State lastResult, qint64 nowMs);

private:
    void restore(const QJsonValue &memory);
    void plan(const Result<QList<qint64>> &times, int count);
    bool lookAtFiles(qint64 nowMs, QSet<QString> &folders);
    bool lookAtTables(qint64 nowMs, QSet<QString> &folders);
    [[nodiscard]] TextMap tableValues() const;

    qint64 m_jobId;
    Sandbox m_sandbox;
    Trigger m_trigger;
    QJsonValue m_settings;
    QString m_problem;

    qint64 m_afterMs; ///< Scheduled times count from here.
    QList<qint64> m_upcoming;
    bool m_scheduleEnds = false;

    bool m_hasLooked = false;
    QSet<QString> m_files;
    QMap<QString, TableCommit> m_commits;
    ChangeGate m_gate;

    std::optional<qint64> m_restartMs;
    int m_failures = 0;
};

} // namespace flowbench
