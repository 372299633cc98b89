#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

// `runs/get` has an entry for each attempt, and a record has one for each task or iteration.
namespace flowbench {

using Entries = QList<QJsonObject>;

/// Sorted by task key, and each task's attempts in their order.
[[nodiscard]] QList<Entries> attemptsByTask(const QJsonArray &tasks);
[[nodiscard]] QList<Entries> attemptsByIteration(const QJsonArray &iterations);

[[nodiscard]] bool hasStarted(const TaskRecord &attempt);
/// The last of them, with those that started as its `attempts`.
[[nodiscard]] TaskRecord folded(const QList<TaskRecord> &attempts);

} // namespace flowbench
