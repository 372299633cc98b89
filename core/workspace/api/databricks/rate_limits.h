#pragma once

#include <QHash>
#include <QString>

#include <chrono>
#include <deque>

namespace flowbench {

/// Enforces the per-workspace rate limit that Databricks sets on each API call.
class RateLimits {
public:
    using Clock = std::chrono::steady_clock;

    /// Counts the call and returns zero, or returns how long it must wait. `call` is a path without `/api/VERSION/`.
    [[nodiscard]] std::chrono::seconds take(const QString &call, Clock::time_point now = Clock::now());

private:
    QHash<QString, std::deque<Clock::time_point>> m_taken;
};

} // namespace flowbench
