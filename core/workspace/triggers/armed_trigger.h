#pragma once

#include "core/model/jobs/quartz.h"
#include "core/model/jobs/reference_values.h"
#include "core/model/jobs/trigger_rules.h"
#include "core/workspace/scheduler/scheduler.h"
#include "core/workspace/triggers/watched_data.h"

namespace flowbench {

/// What has to be read for a trigger from the disk, or asked of Quartz.
struct Findings {
    QJsonValue settings; ///< Those of the trigger that they are for.
    std::optional<CronTimes> times;
    Result<QSet<QString>> files;
    QMap<QString, Result<TableCommit>> commits;
    QSet<QString> folders; ///< The real ones in which a change could alter them.
};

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

    /// Looks at each trigger's data. A schedule gets its next `count` times, unless it knows one after `untilMs`; with
    /// a count of 0, none does. Blocks.
    [[nodiscard]] static QMap<QString, Findings> investigate(const QMap<QString, ArmedTrigger> &triggers,
                                                             qint64 untilMs, int count);
    /// Notes new files and commits as of now, but the first time only what is there. Says whether memory() changed.
    bool take(const Findings &findings, qint64 nowMs, int count);
    /// It may have more times than it knows of.
    [[nodiscard]] bool lacksTimes() const;
    /// Gives the run for nextMs(), and moves on.
    [[nodiscard]] RunRequest fire();
    void skipTimesUntil(qint64 nowMs);

    // What a continuous trigger goes by.
    void noteJobIsBusy() { m_restartMs.reset(); }
    void noteJobIsIdle(State lastResult, qint64 nowMs);

private:
    void restore(const QJsonValue &memory);
    void takeTimes(const CronTimes &times, int count);
    bool takeFiles(const Result<QSet<QString>> &files, qint64 nowMs);
    bool takeCommits(const QMap<QString, Result<TableCommit>> &commits, qint64 nowMs);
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
