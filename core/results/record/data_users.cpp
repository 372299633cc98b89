#include "core/results/record/data_users.h"

namespace flowbench {

void addUses(QMap<QString, DataUsers> &uses, const QString &key, const TaskRecord &task)
{
    for (const QString &name : task.data.reads)
        uses[name].readers.append(key);
    for (const QString &name : task.data.writes)
        uses[name].writers.append(key);
    for (const TaskRecord &part : task.child ? task.child->tasks.values() : task.iterations)
        addUses(uses, key, part);
}

QMap<QString, DataUsers> usesOf(const RunRecord &run)
{
    QMap<QString, DataUsers> uses;
    for (const auto &[key, task] : run.tasks.asKeyValueRange())
        addUses(uses, key, task);
    return uses;
}

} // namespace flowbench
