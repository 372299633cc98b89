#pragma once

#include "core/jobs/run_record.h"

#include <QJsonObject>

// The shapes that both the local workspace and the client must know, each with its reader beside its writer.
namespace flowbench {

/// The `query_result` of a SQL task's output.
[[nodiscard]] QJsonObject queryResultJson(const RowSet &table);
[[nodiscard]] RowSet readQueryResult(const QJsonValue &json);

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
    QStringList warnings;
    QString machineFault;
    DataUse data;
    QString standIn;
};

[[nodiscard]] QJsonObject attemptDetailJson(const AttemptDetail &detail);
[[nodiscard]] AttemptDetail readAttemptDetail(const QJsonValue &json);

[[nodiscard]] QJsonObject tableSummariesJson(const QMap<QString, TableSummary> &tables);
[[nodiscard]] QMap<QString, TableSummary> readTableSummaries(const QJsonValue &json);

[[nodiscard]] QJsonObject engineStatusJson(const EngineStatus &status);
[[nodiscard]] EngineStatus readEngineStatus(const QJsonValue &json);

} // namespace flowbench
