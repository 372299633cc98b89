#pragma once

#include "core/model/jobs/trigger.h"

namespace flowbench {

/// The platform keeps the runs of a cron schedule this far apart, whatever its seconds say.
inline constexpr qint64 shortestCronGapMs = 10'000;

/// The changes that a file or table trigger has yet to answer, and when it may.
struct ChangeGate {
    std::optional<qint64> lastChangeMs;
    std::optional<qint64> lastFiredMs;
    QSet<QString> changedTables;

    /// `table` is empty for a file.
    void noteChange(qint64 timeMs, const QString &table = {});
    /// When the trigger fires unless more changes come.
    [[nodiscard]] std::optional<qint64> dueMs(const Trigger &trigger) const;
    void noteFired(qint64 timeMs) { *this = {.lastFiredMs = timeMs}; }
};

/// From the end of a continuous job's run to the start of the next, after so many failures in a row.
[[nodiscard]] qint64 continuousPauseMs(int failures);

} // namespace flowbench
