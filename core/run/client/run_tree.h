#pragma once

#include "core/run/client/attempt_reader.h"
#include "core/run/client/attempts.h"
#include "core/run/client/rest_client.h"
#include "core/run/client/run_pages.h"

#include <map>

namespace flowbench {

/// How a run is fetched.
struct FetchOptions {
    bool isLocal = false;           ///< The local workspace reports changes, and adds live logs, cells and task values.
    QHash<qint64, QString> jobKeys; ///< The bundle's keys for the run's job and for those that it may start, by id.
    // The rest is for Databricks, where each output takes a request.
    std::function<QString()> preferredTask; ///< Names the task whose output is fetched before the others.
    QSet<QString> withoutCells;             ///< Notebook tasks whose `logs` and `cells` nobody reads.
    bool needsCells = true;                 ///< If false, losing a notebook's `logs` and `cells` is only a warning.
};

/// A job run or a loop, as `runs/get` last listed it.
struct RunListing {
    QJsonObject run;
    std::optional<RunPages> pages; ///< Set while a read is partway through its pages.
    qsizetype pageCount = 1;
    bool isFinal = false;
    std::optional<TextMap> resolvedParameters; ///< A job run's parameters, if the workspace resolves them.
    int overdueReadings = 0;                   ///< Polls since the run should have ended.

    /// Reads one more page, and returns true if it was the last. `hasOwnerEnded` refers to the loop or Run Job task.
    [[nodiscard]] Result<bool> readNext(RestClient &rest, qint64 runId, bool hasOwnerEnded);
};

/// A request still to be made, other than the poll of the watched run itself.
struct PendingFetch {
    qint64 runId = 0;
    std::optional<AttemptReader::Part> part; ///< Unset when the listing of a loop or of a child run is wanted.
    QStringList taskKeys;                    ///< The path of task keys, from the watched run downwards.
    qint64 attemptId = 0;                    ///< The run id of the attempt that needs this fetch.
    State state = State::Running;            ///< That attempt's state.
};

/// A sentence that says what is missing when the fetch fails.
[[nodiscard]] QString failureOf(const PendingFetch &fetch);

/// All that has been fetched of a run, with its loops and child runs. It makes the run's record and lists what is still
/// missing, but sends no request itself: a RunCollector decides when to.
class RunTree {
public:
    RunTree(QUrl host, qint64 runId, FetchOptions options);

    [[nodiscard]] const FetchOptions &options() const { return m_options; }

    [[nodiscard]] RunListing &listing(qint64 runId) { return m_listings[runId]; }
    [[nodiscard]] AttemptReader &attempt(qint64 runId) { return m_attempts[runId]; }

    /// Returns the current record, and recomputes pendingFetches().
    [[nodiscard]] RunRecord build();
    [[nodiscard]] const QList<PendingFetch> &pendingFetches() const { return m_pending; }
    /// Messages about data that is missing from the workspace's responses.
    [[nodiscard]] const QStringList &gaps() const { return m_gaps; }

private:
    [[nodiscard]] RunRecord jobRun(qint64 runId);
    [[nodiscard]] TaskRecord task(const Entries &attempts, RunRecord &owner, AttemptReader::Context context);
    [[nodiscard]] TaskRecord attemptOf(const QJsonObject &entry, RunRecord &owner,
                                       const AttemptReader::Context &context);
    /// Queues a fetch of a loop's or child run's listing unless it is final. Returns whether it has been read yet.
    [[nodiscard]] bool follow(qint64 listedId, const TaskRecord &owner);

    QUrl m_host;
    qint64 m_runId;
    FetchOptions m_options;
    std::map<qint64, RunListing> m_listings;
    std::map<qint64, AttemptReader> m_attempts;
    QHash<qint64, TaskRecord> m_finished;
    QHash<qint64, TextMap> m_learntParameters;
    QList<PendingFetch> m_pending;
    QStringList m_gaps;
    QStringList m_taskKeys;
    QList<qint64> m_openRuns;
};

} // namespace flowbench
