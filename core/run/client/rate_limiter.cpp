#include "core/run/client/rate_limiter.h"

#include <algorithm>

namespace flowbench {

std::chrono::milliseconds RateLimiter::waitFor(qsizetype count) const
{
    const Clock::time_point now = Clock::now();
    const Clock::duration shortest = std::ranges::min(m_latest, {}, &Span::length).length;
    Clock::time_point start = now;
    for (qsizetype index = 0; index < std::min(count, perSecond); ++index)
        start = std::max<Clock::time_point>(start, m_latest[index].end + std::chrono::seconds(1) - index * shortest);
    return std::chrono::ceil<std::chrono::milliseconds>(start - now);
}

void RateLimiter::note(Clock::time_point start)
{
    const Clock::time_point now = Clock::now();
    m_latest.removeFirst();
    m_latest.append({now, now - start});
}

} // namespace flowbench
