#pragma once

#include <QHash>
#include <QString>

#include <chrono>
#include <deque>

namespace flowbench {

/// The limits that Databricks sets on how often one workspace takes each call.
class RateLimits {
public:
    using Clock = std::chrono::steady_clock;

    /// `call` is a path without `/api/VERSION/`. Counts it and gives zero, or gives how long it has to wait.
    [[nodiscard]] std::chrono::seconds take(const QString &call, Clock::time_point now = Clock::now());

private:
    QHash<QString, std::deque<Clock::time_point>> m_taken;
};

} // namespace flowbench
