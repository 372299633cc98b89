#pragma once

#include <QTimeZone>

namespace flowbench::ui {

/// The stretch of time that a trigger preview shows, and how its moments are written.
struct TimeScale {
    qint64 fromMs = 0;
    qint64 spanMs = 1;
    QTimeZone zone; ///< Without a valid one, moments are told as the time since `fromMs`.

    struct Tick {
        qint64 timeMs = 0;
        QString label;
    };

    [[nodiscard]] qint64 untilMs() const { return fromMs + spanMs; }
    /// What a change moves by: a round time of a few pixels.
    [[nodiscard]] qint64 stepMs() const;
    /// At round times of the zone's clock.
    [[nodiscard]] QList<Tick> ticks(int mostTicks) const;
    [[nodiscard]] QString textOf(qint64 timeMs) const;
};

/// The zone that a schedule names, or UTC when Qt does not know that name.
[[nodiscard]] QTimeZone zoneNamed(const QString &javaId);

/// Such as "1 h 30 min": exact to the second, unlike durationText().
[[nodiscard]] QString exactDurationText(qint64 milliseconds);

} // namespace flowbench::ui
