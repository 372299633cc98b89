#include "core/model/jobs/trigger_rules.h"

namespace flowbench {

void TriggerDebouncer::noteChange(qint64 timeMs, const QString &table)
{
    lastChangeMs = timeMs;
    if (!table.isEmpty())
        changedTables.insert(table);
}

std::optional<qint64> TriggerDebouncer::dueMs(const Trigger &trigger) const
{
    if (!lastChangeMs || (trigger.needsAllTables && changedTables.size() < trigger.tables.size()))
        return std::nullopt;
    const qint64 quietAtMs = *lastChangeMs + trigger.quietMs;
    return lastFiredMs ? std::max(quietAtMs, *lastFiredMs + trigger.minimumGapMs) : quietAtMs;
}

qint64 continuousPauseMs(int failures)
{
    // Databricks says only that the pause is under a minute, and grows exponentially with failures.
    constexpr qint64 usualMs = 10'000;
    constexpr qint64 longestMs = 3'600'000;
    return std::min(usualMs << std::min(failures, 16), longestMs);
}

} // namespace flowbench
