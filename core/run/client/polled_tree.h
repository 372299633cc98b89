#pragma once

#include "core/run/client/attempts.h"
#include "core/run/client/polled_attempt.h"
#include "core/run/client/run_collector.h"
#include "core/run/client/run_pages.h"

#include <map>

namespace flowbench {

/// A job run or a loop, as `runs/get` last listed it.
struct RunListing {
    QJsonObject run;
    std::optional<RunPages> pages; ///< Of a reading that is under way.
    qsizetype pageCount = 1;
    bool isFinal = false;
    int overdueReadings = 0; ///< Since it should have ended.

    /// Reads one more page; true when that was the last. `hasOwnerEnded` is about the task that it belongs to.
    [[nodiscard]] Result<bool> readNext(RestClient &rest, qint64 runId, bool hasOwnerEnded);
};

/// Something to ask the workspace, beside the watched run's own states.
struct Chore {
    qint64 runId = 0;
    std::optional<PolledAttempt::Part> part; ///< Nothing for the listing of a loop or of a child run.
    QStringList taskKeys;                    ///< From the watched run's task down.
    State state = State::Running;            ///< Of the attempt that it is for.
};

/// All that has been fetched of a run on Databricks, with its loops and child runs. It asks nothing itself.
class PolledTree {
public:
    PolledTree(QUrl host, qint64 runId, QHash<qint64, QString> jobKeys, const OutputWishes &wishes);

    [[nodiscard]] RunListing &listing(qint64 runId) { return m_listings[runId]; }
    [[nodiscard]] PolledAttempt &attempt(qint64 runId) { return m_attempts[runId]; }

    /// The record as it stands. It also finds the chores.
    [[nodiscard]] RunRecord build();
    [[nodiscard]] const QList<Chore> &chores() const { return m_chores; }
    /// What the workspace has left out of its answers.
    [[nodiscard]] const QStringList &gaps() const { return m_gaps; }

private:
    [[nodiscard]] RunRecord jobRun(qint64 runId);
    [[nodiscard]] TaskRecord task(const Entries &attempts, RunRecord &owner, PolledAttempt::Context context);
    [[nodiscard]] TaskRecord attemptOf(const QJsonObject &entry, RunRecord &owner,
                                       const PolledAttempt::Context &context);
    /// Whether there is anything in it yet.
    [[nodiscard]] bool follow(qint64 listedId, State state);

    QUrl m_host;
    qint64 m_runId;
    QHash<qint64, QString> m_jobKeys;
    const OutputWishes &m_wishes;
    std::map<qint64, RunListing> m_listings;
    std::map<qint64, PolledAttempt> m_attempts;
    QHash<qint64, TaskRecord> m_finished;
    QHash<qint64, TextMap> m_learntParameters;
    QList<Chore> m_chores;
    QStringList m_gaps;
    QStringList m_taskKeys;
    QList<qint64> m_openRuns;
};

} // namespace flowbench
