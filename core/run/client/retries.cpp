#include "core/run/client/retries.h"

#include <QRandomGenerator>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr milliseconds firstWait = 200ms;
constexpr milliseconds longestWait = 10s;
constexpr int mostDoubtfulRetries = 3;

enum class Retryability { None, Doubtful, Good };

Retryability retryabilityOf(const Exchange &failed, bool isIdempotent, bool hasConnected)
{
    if (failed.outcome == Exchange::Outcome::Unreached)
        return hasConnected ? Retryability::Good : Retryability::Doubtful;
    if (failed.status == 429)
        return Retryability::Good;
    // Even a 503 may come from a gateway that had passed the call on.
    if (!isIdempotent || failed.isRefusal() || failed.outcome == Exchange::Outcome::TooLarge)
        return Retryability::None;
    // A status below 300 means that the response was lost or was not JSON.
    if (failed.status < 300 || failed.status == 408 || failed.status > 501)
        return Retryability::Good;
    return failed.status == 500 || (failed.isPage && failed.status >= 400) ? Retryability::Doubtful
                                                                           : Retryability::None;
}

/// Returns a random delay, so that the clients of one workspace do not all retry at once.
milliseconds jitter(milliseconds most)
{
    return milliseconds(QRandomGenerator::global()->bounded(qint64(most.count()) + 1));
}

} // namespace

Retries::Wait Retries::after(const Exchange &failed, bool hasConnected)
{
    const Retryability prospect = retryabilityOf(failed, m_isIdempotent, hasConnected);
    if (prospect == Retryability::None
        || (prospect == Retryability::Doubtful && ++m_doubtfulFailures > mostDoubtfulRetries))
        return std::nullopt;
    const milliseconds backoff = std::min(firstWait * (1 << std::min(m_failures++, 10)), longestWait);
    if (failed.retryAfter)
        return withinBudget(std::max<milliseconds>(*failed.retryAfter, firstWait) + jitter(500ms));
    return withinBudget(backoff + jitter(backoff / 2));
}

Retries::Wait Retries::whenOverloaded(const Exchange &failed) const
{
    return failed.status == 429 || failed.status == 503 ? withinBudget(failed.retryAfter.value_or(1s)) : std::nullopt;
}

Retries::Wait Retries::withinBudget(milliseconds wait) const
{
    return wait.count() < m_budget.remainingTime() ? Wait(wait) : std::nullopt;
}

} // namespace flowbench
