#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// The keys of the tasks that used a table or a path.
struct DataUsers {
    QStringList readers;
    QStringList writers;
};

/// What a loop's iterations and a child run's tasks use counts for the task `key` that they belong to.
void addUses(QMap<QString, DataUsers> &uses, const QString &key, const TaskRecord &task);
[[nodiscard]] QMap<QString, DataUsers> usesOf(const RunRecord &run);

} // namespace flowbench
