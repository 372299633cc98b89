#include "core/results/history/coverage.h"

#include "core/model/jobs/run_rules.h"

namespace flowbench {

namespace {

using Kind = Goal::Kind;

QList<Kind> kindsFor(const Task &task)
{
    QList<Kind> kinds = task.isCondition() ? QList{Kind::True, Kind::False} : QList{Kind::Task};
    if (!task.dependsOn.isEmpty()
        && (task.runIf == RunIf::AllDone || task.runIf == RunIf::AtLeastOneFailed || task.runIf == RunIf::AllFailed))
        kinds.append(Kind::Handler);
    if (task.settings.value(u"max_retries").toInt() != 0 && !task.isCondition() && !task.isLoop())
        kinds.append(Kind::Retry);
    return kinds;
}

} // namespace

QString Goal::kindName() const
{
    static const QStringList names = u"task true false handler retry"_s.split(u' ');
    return names[int(kind)];
}

QString Goal::lack() const
{
    const QStringList phrases{Tr::tr("never run"), Tr::tr("never true"), Tr::tr("never false"),
                              Tr::tr("never after a failure"), Tr::tr("never retried")};
    return phrases[int(kind)];
}

QString Share::text() const
{
    return Tr::tr("%1 of %2 (%3%)").arg(reached).arg(total).arg(total == 0 ? 100 : reached * 100 / total);
}

void Coverage::addJob(const QString &bundleRoot, const QString &key, const Job &job)
{
    if (m_jobs.contains({bundleRoot, key}))
        return;
    m_jobs.insert({bundleRoot, key}, job);
    const TextMap disabled = disabledTasks(job);
    for (const Task &outer : job.tasks()) {
        for (const Task *task = disabled.contains(outer.key) ? nullptr : &outer; task; task = task->body.get()) {
            for (const Kind kind : kindsFor(*task)) {
                m_goalAt.insert({{bundleRoot, key, task->key}, int(kind)}, m_goals.size());
                m_goals.append({bundleRoot, key, task->key, kind});
            }
        }
    }
}

void Coverage::addRun(const QString &bundleRoot, const RunRecord &record, const QString &scenarioName)
{
    for (const Job job = m_jobs.value({bundleRoot, record.job}); const Task &task : job.tasks()) {
        const TaskRecord ran = record.tasks.value(task.key);
        addTask({bundleRoot, record.job}, task, ran, scenarioName);
        const auto hasFailed = [&](const Dependency &above) {
            return countsAsFailure(record.tasks.value(above.taskKey).state);
        };
        if (!ran.attempts.isEmpty() && ran.standIn.isEmpty() && std::ranges::any_of(task.dependsOn, hasFailed))
            reach({bundleRoot, record.job, task.key}, Kind::Handler, scenarioName);
    }
    for (const RunRecord &further : record.then)
        addRun(bundleRoot, further, scenarioName);
}

void Coverage::addTask(const QStringList &place, const Task &task, const TaskRecord &record,
                       const QString &scenarioName)
{
    const QStringList own = place + QStringList{task.key};
    if (!record.attempts.isEmpty() && record.standIn.isEmpty())
        reach(own, Kind::Task, scenarioName);
    if (record.outcome)
        reach(own, *record.outcome ? Kind::True : Kind::False, scenarioName);
    if (record.attempts.size() > 1)
        reach(own, Kind::Retry, scenarioName);
    for (const TaskRecord &iteration : task.body ? record.iterations : QList<TaskRecord>())
        addTask(place, *task.body, iteration, scenarioName);
    if (record.child)
        addRun(place.first(), *record.child, scenarioName);
}

void Coverage::reach(const QStringList &place, Kind kind, const QString &scenarioName)
{
    if (const qsizetype index = m_goalAt.value({place, int(kind)}, -1);
        index >= 0 && !m_goals[index].reachedBy.contains(scenarioName))
        m_goals[index].reachedBy.append(scenarioName);
}

void Coverage::addLines(const QMap<QString, FileLines> &files)
{
    for (const auto &[path, lines] : files.asKeyValueRange()) {
        m_files[path].statements += lines.statements;
        m_files[path].executed += lines.executed;
    }
}

QList<Goal> Coverage::gaps() const
{
    QList<Goal> missed = m_goals;
    missed.removeIf([](const Goal &goal) { return !goal.reachedBy.isEmpty(); });
    return missed;
}

QStringList Coverage::lacksOf(const QString &bundleRoot, const QString &job, const Task &task) const
{
    QStringList lacks;
    for (const Kind kind : {Kind::Task, Kind::True, Kind::False, Kind::Handler, Kind::Retry}) {
        const qsizetype index = m_goalAt.value({{bundleRoot, job, task.key}, int(kind)}, -1);
        if (index >= 0 && m_goals[index].reachedBy.isEmpty())
            lacks.append(m_goals[index].lack());
    }
    lacks += task.body ? lacksOf(bundleRoot, job, *task.body) : QStringList();
    lacks.removeDuplicates();
    return lacks;
}

Share Coverage::goalShare(const QList<Kind> &kinds) const
{
    Share share;
    for (const Goal &goal : m_goals) {
        if (kinds.isEmpty() || kinds.contains(goal.kind))
            share = {share.reached + (goal.reachedBy.isEmpty() ? 0 : 1), share.total + 1};
    }
    return share;
}

Share Coverage::lineShare() const
{
    Share share;
    for (const FileLines &file : m_files)
        share = {share.reached + file.executed.size(), share.total + file.statements.size()};
    return share;
}

QList<std::pair<QString, Share>> Coverage::summary() const
{
    QList<std::pair<QString, Share>> parts{{Tr::tr("Tasks run"), goalShare({Kind::Task})},
                                           {Tr::tr("Sides of conditions"), goalShare({Kind::True, Kind::False})},
                                           {Tr::tr("Failure handlers"), goalShare({Kind::Handler})},
                                           {Tr::tr("Retries"), goalShare({Kind::Retry})},
                                           {Tr::tr("The graph in all"), goalShare()},
                                           {Tr::tr("Lines of Python"), lineShare()}};
    parts.removeIf([](const auto &part) { return part.second.total == 0; });
    return parts;
}

QString missedLinesText(const FileLines &file)
{
    QList<int> lines = file.statements.values();
    std::sort(lines.begin(), lines.end());
    QStringList ranges;
    for (auto first = lines.cbegin(); first != lines.cend();) {
        const auto end = std::find_if(first, lines.cend(), [&](int line) { return file.executed.contains(line); });
        if (end != first)
            ranges.append(end - first == 1 ? QString::number(*first) : u"%1-%2"_s.arg(*first).arg(*(end - 1)));
        first = end == lines.cend() ? end : end + 1;
    }
    return ranges.join(u", ");
}

} // namespace flowbench
