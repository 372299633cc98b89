#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

// The shapes that both the local workspace and the client must know, each with its reader beside its writer.
namespace flowbench {

/// The `query_result` of a SQL task's output.
[[nodiscard]] QJsonObject queryResultJson(const RowSet &table);
[[nodiscard]] RowSet readQueryResult(const QJsonValue &json);
/// As a task's Python gives one: `columns`, `types`, `rows` of text, and `truncated`.
[[nodiscard]] RowSet readPlainTable(const QJsonValue &json);

/// What errorJson() wrote; nothing for any other value.
[[nodiscard]] std::optional<TaskError> readError(const QJsonValue &json);

[[nodiscard]] DataUse readDataUse(const QJsonValue &json);

/// What the local workspace tells of an attempt beyond the Jobs API.
struct AttemptDetail {
    QString logs;
    QList<Cell> cells;
    TextMap values; ///< As JSON text.
    std::optional<TaskError> error;
    std::optional<QString> input; ///< As JSON text.
    Notices notices;
    QString machineFault;
    DataUse data;
    QString standIn;
    bool isReused = false; ///< It stands for an attempt that ran before this run, or before its repair.
};

[[nodiscard]] QJsonObject attemptDetailJson(const AttemptDetail &detail);
[[nodiscard]] AttemptDetail readAttemptDetail(const QJsonValue &json);

/// What a run needs of a task that ended in an earlier one.
struct EarlierTask {
    State state = State::Success;
    int attemptCount = 0;
    TextMap values; ///< As JSON text.
    std::optional<bool> outcome;
    std::optional<RowSet> rows;
    std::optional<QString> alertState;
    QStringList succeededItems; ///< Of a loop, by position: the item as JSON text, or nothing where it failed.
};

/// What `run-now` takes under `flowbench`, in the local workspace only.
struct LocalRunOptions {
    std::optional<int> step;                 ///< When set, a snapshot is taken at each task's start and end.
    QMap<QString, EarlierTask> earlierTasks; ///< These end at once, as they did then.
    /// What `{{job.run_id}}`, `{{job.start_time}}` and `{{job.repair_count}}` gave them. 0 for this run's own.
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
