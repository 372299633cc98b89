#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

// `runs/get` has an entry for each attempt, and a record has one for each task or iteration.
namespace flowbench {

using Entries = QList<QJsonObject>;

/// Groups the entries by task. The groups are sorted by task key, and each has its attempts in order.
[[nodiscard]] QList<Entries> attemptsByTask(const QJsonArray &tasks);
[[nodiscard]] QList<Entries> attemptsByIteration(const QJsonArray &iterations);

[[nodiscard]] bool hasStarted(const TaskRecord &attempt);
/// Returns the last attempt's record, with every attempt that started listed in its `attempts`.
[[nodiscard]] TaskRecord mergeAttempts(const QList<TaskRecord> &attempts);

} // namespace flowbench
