#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// The keys of the tasks that used a table or a path.
struct DataUsers {
    QStringList readers;
    QStringList writers;
};

/// Adds the task's reads and writes under `key`, including those of its iterations and its child run's tasks.
void addUses(QMap<QString, DataUsers> &uses, const QString &key, const TaskRecord &task);
[[nodiscard]] QMap<QString, DataUsers> usesOf(const RunRecord &run);

} // namespace flowbench
