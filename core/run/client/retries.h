#pragma once

#include "core/run/client/exchange.h"

#include <QDeadlineTimer>

namespace flowbench {

/// Decides whether a call that has failed is sent again, and after what wait.
class Retries {
public:
    using Wait = std::optional<std::chrono::milliseconds>;

    Retries(std::chrono::milliseconds budget, bool isIdempotent) : m_budget(budget), m_isIdempotent(isIdempotent) {}

    /// Returns the wait for Databricks. A host never reached gets few retries: it is more likely misspelt than down.
    [[nodiscard]] Wait after(const Exchange &failed, bool hasConnected);
    /// Returns the wait for the local workspace, where only 429 and 503 are retried: both mean that nothing was done.
    [[nodiscard]] Wait whenOverloaded(const Exchange &failed) const;

private:
    [[nodiscard]] Wait withinBudget(std::chrono::milliseconds wait) const;

    QDeadlineTimer m_budget;
    bool m_isIdempotent;
    int m_failures = 0;
    int m_doubtfulFailures = 0;
};

} // namespace flowbench
