#pragma once

#include <QList>

#include <chrono>

namespace flowbench {

/// Keeps requests, sent one after another, to five in any second. It counts from the end of each, so that the limit
/// holds at the server however long they travel.
class Pacer {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr qsizetype perSecond = 5;

    /// Until `count` requests can follow each other without a pause.
    [[nodiscard]] std::chrono::milliseconds waitFor(qsizetype count) const;
    /// A request has just ended.
    void note(Clock::time_point start);

private:
    struct Span {
        Clock::time_point end;
        Clock::duration length;
    };

    QList<Span> m_latest{perSecond, Span{Clock::now() - std::chrono::seconds(1), {}}};
};

} // namespace flowbench
