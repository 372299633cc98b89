#include "ui/timeline/time_lanes.h"

#include <numeric>

namespace flowbench::ui {
namespace {

class LaneMaker {
public:
    LaneMaker(const ChildJobFinder &childOf, qint64 originMs, qint64 nowMs)
        : m_childOf(childOf), m_originMs(originMs), m_nowMs(nowMs - originMs)
    {
    }

    /// Adds the lanes of the run's tasks, and returns its critical path.
    QStringList addRun(const RunRecord &run, const Job &job, const QStringList &above, qint64 startMs)
    {
        QStringList keys;
        for (const Task *task : job.inRunOrder())
            keys.append(task->key);
        keys += run.tasks.keys();
        keys.removeDuplicates();

        // A task that did not run takes the end of its last dependency, so the critical path goes through that one.
        QHash<QString, End> ends;
        QHash<QString, QString> causes;
        End last{startMs};
        for (const QString &key : std::as_const(keys)) {
            const auto task = run.tasks.constFind(key);
            if (task == run.tasks.cend())
                continue;
            End ready{startMs};
            for (const QString &dependency : job.dependencies(key))
                ready = std::max(ready, ends.value(dependency));
            const std::optional<qint64> endMs = add(*task, job.taskForKey(key), above + QStringList{key}, ready.ms);
            ends.insert(key, endMs ? End{*endMs, ends.size() + 1, key} : ready);
            causes.insert(key, ready.task);
            last = std::max(last, ends[key]);
        }
        QStringList path;
        for (QString key = last.task; !key.isEmpty(); key = causes.value(key))
            path.prepend(key);
        return path;
    }

    QList<TimeLane> lanes;

private:
    struct End {
        qint64 ms = 0;
        qsizetype order = 0; ///< Breaks ties: of two equal times, the task that comes later in run order wins.
        QString task;

        bool operator<(const End &other) const { return std::tie(ms, order) < std::tie(other.ms, other.order); }
    };

    [[nodiscard]] QList<TimeSpan> spansOf(const TaskRecord &task, qint64 readyMs) const
    {
        QList<TimeSpan> spans;
        const auto waitUntil = [&](qint64 ms) {
            if (const qint64 from = spans.isEmpty() ? readyMs : spans.last().toMs; ms > from)
                spans.append({from, ms});
        };
        for (const Attempt &attempt : task.attempts) {
            if (attempt.startedMs <= 0)
                continue;
            const qint64 from = std::max<qint64>(attempt.startedMs - m_originMs, 0);
            const State state = hasEnded(attempt.state) ? attempt.state : State::Running;
            const qint64 to = hasEnded(state) ? from + attempt.durationMs : std::max(from, m_nowMs);
            const qint64 working = attempt.state == State::Pending ? to : std::min(from + attempt.setupMs, to);
            waitUntil(working);
            spans.append({working, to, state});
        }
        if (task.state == State::Pending)
            waitUntil(m_nowMs);
        return spans;
    }

    /// Adds a task's lanes. Returns its end time (now, if it is running), or nothing if it took no time in this run.
    std::optional<qint64> add(const TaskRecord &record, const Task *task, const QStringList &path, qint64 readyMs)
    {
        const bool isReused = !record.reusedFrom.isEmpty();
        const QList<TimeSpan> spans =
            isReused || wasSkipped(record.state) ? QList<TimeSpan>() : spansOf(record, readyMs);
        lanes.append({path, record.input, record.state, isReused, false, spans});
        if (spans.isEmpty())
            return std::nullopt;
        const qint64 startMs = std::max(record.startedMs - m_originMs, readyMs);
        if (record.child)
            addRun(*record.child, task ? m_childOf(*task) : Job(), path, startMs);
        for (qsizetype index = 0; index < record.iterations.size(); ++index)
            add(record.iterations[index], task ? task->body.get() : nullptr, path + QStringList{QString::number(index)},
                startMs);
        return spans.last().toMs;
    }

    const ChildJobFinder &m_childOf;
    qint64 m_originMs;
    qint64 m_nowMs;
};

qint64 lengthOf(const QList<TimeSpan> &spans, bool ofWaits)
{
    return std::accumulate(spans.begin(), spans.end(), qint64(0), [ofWaits](qint64 sum, const TimeSpan &span) {
        return (span.state == State::Waiting) == ofWaits ? sum + span.toMs - span.fromMs : sum;
    });
}

} // namespace

qint64 TimeLane::waitedMs() const
{
    return lengthOf(spans, true);
}

qint64 TimeLane::workedMs() const
{
    return lengthOf(spans, false);
}

int TimeLane::attempts() const
{
    return int(spans.size() - std::ranges::count(spans, State::Waiting, &TimeSpan::state));
}

TimeLanes timeLanesOf(const RunRecord &run, const Job &job, const ChildJobFinder &childOf, qint64 nowMs)
{
    const qint64 originMs = run.startedMs > 0 ? run.startedMs : nowMs;
    // An interrupted run has tasks that never ended, so an ended run's own end stands in for the current time.
    LaneMaker maker(childOf, originMs, hasEnded(run.result) ? originMs + run.durationMs : nowMs);
    TimeLanes all{.criticalPath = maker.addRun(run, job, {}, 0)};
    all.lanes = maker.lanes;
    const QSet<QString> critical(all.criticalPath.cbegin(), all.criticalPath.cend());
    for (TimeLane &lane : all.lanes) {
        lane.isCritical = lane.path.size() == 1 && critical.contains(lane.path.first());
        all.lengthMs = std::max(all.lengthMs, lane.spans.isEmpty() ? 0 : lane.spans.last().toMs);
    }
    return all;
}

} // namespace flowbench::ui
