#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

// The JSON formats that the local workspace and the client share, each with its reader beside its writer.
namespace flowbench {

/// The `query_result` of a SQL task's output.
[[nodiscard]] QJsonObject queryResultJson(const RowSet &table);
[[nodiscard]] RowSet readQueryResult(const QJsonValue &json);
/// Reads a table as a task's Python process sends it: `columns`, `types`, `rows` of strings, and `truncated`.
[[nodiscard]] RowSet readPlainTable(const QJsonValue &json);

/// Reads what errorJson() wrote. Returns nullopt if `json` is not an object.
[[nodiscard]] std::optional<TaskError> readError(const QJsonValue &json);

[[nodiscard]] DataUse readDataUse(const QJsonValue &json);

/// What the local workspace reports about an attempt beyond the fields of the Jobs API.
struct AttemptDetail {
    QString logs;
    QList<Cell> cells;
    TextMap values; ///< Task values as JSON text.
    std::optional<TaskError> error;
    std::optional<QString> input; ///< An iteration's item, as JSON text.
    Notices notices;
    QString machineFault;
    DataUse data;
    QString standIn;
    bool isReused = false; ///< The attempt is reused from an earlier run, or from before this run's repair.
};

[[nodiscard]] QJsonObject attemptDetailJson(const AttemptDetail &detail);
[[nodiscard]] AttemptDetail readAttemptDetail(const QJsonValue &json);

/// What a run needs to know about a task that ended in an earlier run.
struct EarlierTask {
    State state = State::Success;
    int attemptCount = 0;
    TextMap values; ///< Task values as JSON text.
    std::optional<bool> outcome;
    std::optional<RowSet> rows;
    std::optional<QString> alertState;
    QStringList succeededItems; ///< For a loop, by index: the item as JSON text, or empty if its iteration failed.
};

/// What `run-now` takes under `flowbench`, in the local workspace only.
struct LocalRunOptions {
    std::optional<int> step;                 ///< When set, a snapshot is taken at each task's start and end.
    QMap<QString, EarlierTask> earlierTasks; ///< These tasks end at once, with their earlier results.
    /// The `{{job.run_id}}`, `{{job.start_time}}` and `{{job.repair_count}}` of those tasks. 0 uses this run's own.
    qint64 earlierRunId = 0;
    qint64 earlierStartMs = 0;
    int earlierRepairs = 0;
    QJsonObject debug;      ///< `local_root`, `port`, `connects`, and the keys of the `tasks` to debug.
    QString coverageFolder; ///< Where tasks leave the data files of coverage.py; empty to measure nothing.
};

[[nodiscard]] QJsonObject localRunOptionsJson(const LocalRunOptions &options);
[[nodiscard]] LocalRunOptions readLocalRunOptions(const QJsonValue &json);

[[nodiscard]] QJsonObject wireCellJson(const Cell &cell);
[[nodiscard]] Cell readWireCell(const QJsonValue &json);

[[nodiscard]] QJsonObject tableSummariesJson(const QMap<QString, TableSummary> &tables);
[[nodiscard]] QMap<QString, TableSummary> readTableSummaries(const QJsonValue &json);

[[nodiscard]] QJsonObject engineStatusJson(const EngineStatus &status);
[[nodiscard]] EngineStatus readEngineStatus(const QJsonValue &json);

} // namespace flowbench
