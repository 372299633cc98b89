#include "core/results/history/comparable_runs.h"

namespace flowbench {
namespace {

void narrowRun(RunRecord &run, const RunRecord &remote, const QString &prefix, QStringList &leftOut);

template <typename Map>
void keepKeysOf(const Map &known, Map &map, const QString &prefix, QStringList &leftOut)
{
    for (const QString &key : map.keys()) {
        if (!known.contains(key) && map.remove(key) > 0)
            leftOut.append(prefix + key);
    }
}

void narrowTask(TaskRecord &task, const TaskRecord &remote, const QString &prefix, QStringList &leftOut)
{
    keepKeysOf(remote.values, task.values, prefix + u"values."_s, leftOut);
    for (qsizetype index = 0; index < std::min(task.iterations.size(), remote.iterations.size()); ++index)
        narrowTask(task.iterations[index], remote.iterations[index], u"%1iterations.%2."_s.arg(prefix).arg(index),
                   leftOut);
    if (task.child && remote.child) {
        auto child = std::make_shared<RunRecord>(*task.child);
        narrowRun(*child, *remote.child, prefix + u"child."_s, leftOut);
        task.child = child;
    }
}

void narrowRun(RunRecord &run, const RunRecord &remote, const QString &prefix, QStringList &leftOut)
{
    keepKeysOf(remote.tables, run.tables, prefix + u"tables."_s, leftOut);
    for (const QString &key : run.tasks.keys()) {
        if (remote.tasks.contains(key))
            narrowTask(run.tasks[key], remote.tasks[key], prefix + u"tasks."_s + key + u'.', leftOut);
    }
    for (qsizetype index = 0; index < std::min(run.then.size(), remote.then.size()); ++index)
        narrowRun(run.then[index], remote.then[index], u"%1then.%2."_s.arg(prefix).arg(index), leftOut);
}

} // namespace

ComparableRuns::ComparableRuns(RunRecord one, RunRecord other) : before(std::move(one)), after(std::move(other))
{
    if (after.isRemote())
        narrowRun(before, after, {}, leftOut);
    if (before.isRemote())
        narrowRun(after, before, {}, leftOut);
}

} // namespace flowbench
