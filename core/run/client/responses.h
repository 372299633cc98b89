#pragma once

#include "core/common/base/json.h"
#include "core/results/record/run_record.h"

// Parsers for a workspace's responses. They send no requests.
namespace flowbench {

/// Returns the JSON body of a success, or the error, in whichever of Databricks' formats it came.
[[nodiscard]] Result<QJsonObject> readResponse(int status, const QByteArray &body);

[[nodiscard]] State readState(const QJsonValue &run);
/// Returns the state of an entry in a run's `tasks` or `iterations`.
[[nodiscard]] State readTaskState(const QJsonValue &entry);
/// Whether the run's state is one that this version recognises neither as active nor as ended.
[[nodiscard]] bool hasUnknownProgress(const QJsonValue &run);
/// Returns the run's state names as Databricks sent them, for messages.
[[nodiscard]] QString stateAsGiven(const QJsonValue &run);

/// Parses Databricks' `error` text, such as "ValueError: too late", and its `error_trace`.
[[nodiscard]] TaskError readTaskError(const QString &error, const QString &trace);

/// Builds a record from an entry of `tasks` or `iterations` alone. `attempts` stays empty.
[[nodiscard]] TaskRecord readTaskEntry(const QJsonObject &entry);

/// Adds the answer of `runs/get-output`.
void addTaskOutput(TaskRecord &task, const QJsonObject &output);

/// Adds the `resolved_values` of the task's own run.
void addResolvedValues(TaskRecord &task, const QJsonValue &resolvedValues);

/// Builds the record of a job run, without its tasks.
[[nodiscard]] RunRecord readJobRun(const QJsonObject &run);

} // namespace flowbench
