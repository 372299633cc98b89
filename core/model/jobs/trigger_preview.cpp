#include "core/model/jobs/trigger_preview.h"

#include "core/model/jobs/quartz.h"
#include "core/model/jobs/trigger_rules.h"

#include <numeric>

namespace flowbench {
namespace {

QList<PreviewedRun> firingsForChanges(const Trigger &trigger, const PreviewRequest &request)
{
    QList<qsizetype> order(request.changes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](qsizetype index) { return request.changes[index].timeMs; });

    QList<PreviewedRun> runs;
    TriggerDebouncer gate;
    QList<qsizetype> waiting;
    const auto fireBefore = [&](qint64 timeMs) {
        if (const std::optional<qint64> dueMs = gate.dueMs(trigger); dueMs && *dueMs < timeMs) {
            runs.append(PreviewedRun{.firedMs = *dueMs, .changes = std::exchange(waiting, {})});
            gate.noteFired(*dueMs);
        }
    };
    for (const qsizetype index : order) {
        const DataChange &change = request.changes[index];
        const bool isWatched = trigger.kind == Trigger::Kind::FileArrival || trigger.tables.contains(change.table);
        if (!isWatched || change.timeMs < request.fromMs || change.timeMs > request.untilMs)
            continue;
        fireBefore(change.timeMs);
        gate.noteChange(change.timeMs, change.table);
        waiting.append(index);
    }
    fireBefore(request.untilMs + 1);
    return runs.mid(0, maxPreviewedRuns);
}

Result<QList<PreviewedRun>> firings(const Trigger &trigger, const PreviewRequest &request)
{
    if (trigger.kind == Trigger::Kind::FileArrival || trigger.kind == Trigger::Kind::TableUpdate)
        return firingsForChanges(trigger, request);
    QList<qint64> times = TRY(scheduledTimes(trigger, request.fromMs, maxPreviewedRuns));
    for (int index = 0; trigger.kind == Trigger::Kind::Continuous && index < maxPreviewedRuns; ++index)
        times.append(request.fromMs + index * (request.runDurationMs + continuousPauseMs(0)));
    QList<PreviewedRun> runs;
    for (const qint64 timeMs : times) {
        if (timeMs <= request.untilMs)
            runs.append(PreviewedRun{.firedMs = timeMs});
    }
    return runs;
}

void admit(QList<PreviewedRun> &runs, const QJsonObject &jobSettings, qint64 durationMs)
{
    const qint64 limit = jobSettings[u"max_concurrent_runs"].toInteger(1);
    const bool queues = jobSettings[u"queue"][u"enabled"].toBool(true);
    QList<qint64> ends; // Sorted, since all runs take the same time.
    for (PreviewedRun &run : runs) {
        const qint64 roomAtMs = limit > 0 && ends.size() >= limit ? ends[ends.size() - limit] : run.firedMs;
        const bool isFull = roomAtMs > run.firedMs;
        if (limit < 1 || (isFull && !queues)) {
            run.outcome = PreviewedRun::Outcome::Skipped;
            run.startMs = run.endMs = run.firedMs;
            continue;
        }
        run.outcome = isFull ? PreviewedRun::Outcome::Queues : PreviewedRun::Outcome::Starts;
        run.startMs = std::max(run.firedMs, roomAtMs);
        run.endMs = run.startMs + durationMs;
        ends.append(run.endMs);
    }
}

} // namespace

Result<QList<qint64>> scheduledTimes(const Trigger &trigger, qint64 afterMs, int count)
{
    if (!trigger.fault.isEmpty())
        return badInput(trigger.fault);
    if (trigger.kind == Trigger::Kind::Cron)
        return nextCronTimes({{trigger.cron, trigger.timeZone, afterMs}}, count).first();
    QList<qint64> times;
    for (int index = 1; trigger.kind == Trigger::Kind::Periodic && index <= count; ++index)
        times.append(afterMs + index * trigger.periodMs);
    return times;
}

Result<QList<PreviewedRun>> previewRuns(const QJsonObject &jobSettings, const Trigger &trigger,
                                        const PreviewRequest &request)
{
    if (!trigger.fault.isEmpty())
        return badInput(trigger.fault);
    QList<PreviewedRun> runs = TRY(firings(trigger, request));
    admit(runs, jobSettings, request.runDurationMs);
    return runs;
}

} // namespace flowbench
