#pragma once

#include "core/common/base/json.h"
#include "core/results/record/run_record.h"

// Reads what a workspace answers, without asking it anything.
namespace flowbench {

/// The body of a success, or the error in any of the forms that the platform uses.
[[nodiscard]] Result<QJsonObject> readResponse(int status, const QByteArray &body);

[[nodiscard]] State readState(const QJsonValue &run);
/// Of an entry in a run's `tasks` or `iterations`.
[[nodiscard]] State readTaskState(const QJsonValue &entry);
/// Whether nothing that this version knows says that it goes on, or that it has ended.
[[nodiscard]] bool hasUnknownProgress(const QJsonValue &run);
/// The platform's own names for it.
[[nodiscard]] QString stateAsGiven(const QJsonValue &run);

/// The platform's `error` text, such as "ValueError: too late", and its `error_trace`.
[[nodiscard]] TaskError readTaskError(const QString &error, const QString &trace);

/// All that an entry of `tasks` or `iterations` tells by itself. `attempts` stays empty.
[[nodiscard]] TaskRecord readTaskEntry(const QJsonObject &entry);

/// Adds the answer of `runs/get-output`.
void addTaskOutput(TaskRecord &task, const QJsonObject &output);

/// Adds the `resolved_values` of the task's own run.
void addResolvedValues(TaskRecord &task, const QJsonValue &resolvedValues);

/// All but the tasks.
[[nodiscard]] RunRecord readJobRun(const QJsonObject &run);

} // namespace flowbench
