#pragma once

#include "core/model/jobs/quartz.h"
#include "core/model/jobs/reference_values.h"
#include "core/model/jobs/trigger_rules.h"
#include "core/workspace/scheduler/scheduler.h"
#include "core/workspace/triggers/watched_data.h"

namespace flowbench {

/// The result of polling for one trigger: files and commits from the disk, or scheduled times from Quartz.
struct TriggerPollResult {
    QJsonValue settings; ///< The trigger's settings at the time of the poll.
    std::optional<CronTimes> times;
    Result<QSet<QString>> files;
    QMap<QString, Result<TableCommit>> commits;
    QSet<QString> folders; ///< The real folders in which a change could alter this result.
};

/// An active trigger and the data that it has seen. It is a copyable value that takes the time as an argument, so that
/// a clock advance can be tried on a copy.
class ArmedTrigger {
public:
    /// Resumes from `memory` if it was saved with the same settings. Scheduled times missed since then are skipped.
    ArmedTrigger(const StoredJob &job, Trigger trigger, const QJsonObject &memory, qint64 nowMs);

    [[nodiscard]] static QString idFor(qint64 jobId, const Trigger &trigger);

    [[nodiscard]] qint64 jobId() const { return m_jobId; }
    /// Returns the state that must survive a restart.
    [[nodiscard]] QJsonObject memory() const;
    /// Returns why the trigger may not fire, or may miss some of its data. Empty if there is no problem.
    [[nodiscard]] QString problem() const { return m_problem; }
    /// Returns when the trigger will fire if nothing changes, or nullopt if no firing is planned.
    [[nodiscard]] std::optional<qint64> nextMs() const;
    [[nodiscard]] bool mayStillFire() const { return !m_scheduleEnds || !m_upcoming.isEmpty(); }

    /// Polls each trigger's data. Also computes a schedule's next `count` times, unless it already knows one after
    /// `untilMs` or `count` is 0. Blocks.
    [[nodiscard]] static QMap<QString, TriggerPollResult> pollTriggers(const QMap<QString, ArmedTrigger> &triggers,
                                                                       qint64 untilMs, int count);
    /// Records new files and commits as changes; the first call only sets a baseline. Returns whether memory() changed.
    bool take(const TriggerPollResult &findings, qint64 nowMs, int count);
    /// Returns whether the schedule has used up its known times, but may have more.
    [[nodiscard]] bool lacksTimes() const;
    /// Returns the run request for nextMs(), and advances the trigger past that time.
    [[nodiscard]] RunRequest fire();
    void skipTimesUntil(qint64 nowMs);

    // A continuous trigger uses these two calls to decide when to restart the job.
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
    TriggerDebouncer m_gate;

    std::optional<qint64> m_restartMs;
    int m_failures = 0;
};

} // namespace flowbench
