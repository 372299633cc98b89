#include "core/model/jobs/selection.h"

namespace flowbench {

QString selectedKey(QString entry)
{
    if (entry.endsWith(u'+'))
        entry.chop(1);
    return entry.startsWith(u'+') ? entry.sliced(1) : entry;
}

QSet<QString> selectedKeys(const QStringList &only)
{
    QSet<QString> keys;
    for (const QString &entry : only)
        keys.insert(selectedKey(entry));
    return keys;
}

QSet<QString> unselectedTasks(const Job &job, const QStringList &only)
{
    const QStringList keys = only.isEmpty() ? QStringList() : job.taskKeys();
    QSet<QString> unselected(keys.begin(), keys.end());
    for (const QString &entry : only) {
        const QString key = selectedKey(entry);
        unselected.remove(key);
        if (entry.startsWith(u'+'))
            unselected -= job.ancestors(key);
        if (entry.endsWith(u'+'))
            unselected -= job.descendants(key);
    }
    return unselected;
}

QSet<QString> repairedTasks(const Job &job, const QStringList &named, bool withDependents,
                            const std::function<std::optional<State>(const QString &key)> &stateOf)
{
    static const QList unfinished{State::Failed, State::TimedOut, State::Canceled, State::UpstreamFailed,
                                  State::UpstreamCanceled};
    QSet<QString> keys;
    for (const Task &task : job.tasks()) {
        const std::optional<State> state = stateOf(task.key);
        if (!state || (named.isEmpty() ? unfinished.contains(*state) : named.contains(task.key)))
            keys += QSet{task.key} + (withDependents ? job.descendants(task.key) : QSet<QString>());
    }
    return keys;
}

} // namespace flowbench
