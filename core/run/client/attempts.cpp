#include "core/run/client/attempts.h"

namespace flowbench {
namespace {

int attemptNumber(const QJsonObject &entry)
{
    return entry[u"attempt_number"].toInt();
}

/// Sorts by start time, since a repair may restart `attempt_number` at 0. Attempts that have not started come last.
std::pair<quint64, int> orderOf(const QJsonObject &entry)
{
    return {quint64(entry[u"start_time"].toInteger() - 1), attemptNumber(entry)};
}

} // namespace

QList<Entries> attemptsByTask(const QJsonArray &tasks)
{
    QMap<QString, Entries> byKey;
    for (const QJsonValue entry : tasks)
        byKey[entry[u"task_key"].toString()].append(entry.toObject());
    for (Entries &attempts : byKey) {
        std::ranges::stable_sort(attempts, {}, attemptNumber);
        if (std::ranges::adjacent_find(attempts, {}, attemptNumber) != attempts.end())
            std::ranges::stable_sort(attempts, {}, orderOf);
    }
    return byKey.values();
}

QList<Entries> attemptsByIteration(const QJsonArray &iterations)
{
    // Entries have no index: they are in input order, each retry straight after the attempt before it.
    QList<Entries> items;
    for (const QJsonValue entry : iterations) {
        if (items.isEmpty() || attemptNumber(entry.toObject()) == 0)
            items.emplaceBack();
        items.last().append(entry.toObject());
    }
    return items;
}

bool hasStarted(const TaskRecord &attempt)
{
    if (attempt.state == State::Unknown)
        return attempt.startedMs > 0;
    return attempt.state != State::Waiting && !wasSkipped(attempt.state);
}

TaskRecord mergeAttempts(const QList<TaskRecord> &attempts)
{
    TaskRecord last = attempts.last();
    for (const TaskRecord &attempt : attempts) {
        last.awaitsOutputs |= attempt.awaitsOutputs && hasEnded(last.state);
        if (hasStarted(attempt) && attempt.reusedFrom.isEmpty())
            last.attempts.append({attempt.state, attempt.error, attempt.logs, attempt.startedMs, attempt.durationMs,
                                  attempt.setupMs, std::make_shared<const TaskRecord>(attempt)});
    }
    if (last.attempts.isEmpty())
        return last;
    if (last.state == State::Waiting)
        last.state = State::Pending;
    const Attempt &latest = last.attempts.constLast();
    last.startedMs = last.attempts.constFirst().startedMs;
    last.durationMs = hasEnded(last.state) ? latest.startedMs + latest.durationMs - last.startedMs : 0;
    return last;
}

} // namespace flowbench
