#pragma once

#include <QList>

#include <chrono>

namespace flowbench {

/// Limits sequential requests to five in any second. It counts from the end of each request, so that the limit holds at
/// the server whatever the latency.
class RateLimiter {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr qsizetype perSecond = 5;

    /// Returns how long to wait before `count` requests can be sent without a pause between them.
    [[nodiscard]] std::chrono::milliseconds waitFor(qsizetype count) const;
    /// Records a request that began at `start` and has just ended.
    void note(Clock::time_point start);

private:
    struct Span {
        Clock::time_point end;
        Clock::duration length;
    };

    QList<Span> m_latest{perSecond, Span{Clock::now() - std::chrono::seconds(1), {}}};
};

} // namespace flowbench
