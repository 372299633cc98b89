#include "core/run/client/retries.h"

#include <QRandomGenerator>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr milliseconds firstWait = 200ms;
constexpr milliseconds longestWait = 10s;
constexpr int mostDoubtfulRetries = 3;

enum class Prospect { None, Doubtful, Good };

Prospect prospectOf(const Exchange &failed, bool isHarmlessTwice, bool hasConnected)
{
    if (failed.outcome == Exchange::Outcome::Unreached)
        return hasConnected ? Prospect::Good : Prospect::Doubtful;
    if (failed.status == 429)
        return Prospect::Good;
    // Even a 503 may come from a gateway that had passed the call on.
    if (!isHarmlessTwice || failed.isRefusal() || failed.outcome == Exchange::Outcome::TooLarge)
        return Prospect::None;
    // A status below 300 means that the response was lost or was not JSON.
    if (failed.status < 300 || failed.status == 408 || failed.status > 501)
        return Prospect::Good;
    return failed.status == 500 || (failed.isPage && failed.status >= 400) ? Prospect::Doubtful : Prospect::None;
}

/// Returns a random delay, so that the clients of one workspace do not all retry at once.
milliseconds jitter(milliseconds most)
{
    return milliseconds(QRandomGenerator::global()->bounded(qint64(most.count()) + 1));
}

} // namespace

Retries::Wait Retries::after(const Exchange &failed, bool hasConnected)
{
    const Prospect prospect = prospectOf(failed, m_isHarmlessTwice, hasConnected);
    if (prospect == Prospect::None || (prospect == Prospect::Doubtful && ++m_doubtfulFailures > mostDoubtfulRetries))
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
