#pragma once

#include "core/model/jobs/trigger.h"

namespace flowbench {

/// Databricks keeps the runs of a cron schedule at least this far apart, whatever the seconds field says.
inline constexpr qint64 shortestCronGapMs = 10'000;

/// Tracks the changes that a file or table trigger has not yet fired for, and decides when it may fire.
struct TriggerDebouncer {
    std::optional<qint64> lastChangeMs;
    std::optional<qint64> lastFiredMs;
    QSet<QString> changedTables;

    /// `table` is empty for a file.
    void noteChange(qint64 timeMs, const QString &table = {});
    /// Returns when the trigger will fire unless more changes come, or nullopt if it is still waiting for a change.
    [[nodiscard]] std::optional<qint64> dueMs(const Trigger &trigger) const;
    void noteFired(qint64 timeMs) { *this = {.lastFiredMs = timeMs}; }
};

/// Returns the pause between two runs of a continuous job, after `failures` consecutive failures.
[[nodiscard]] qint64 continuousPauseMs(int failures);

} // namespace flowbench
