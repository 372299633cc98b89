#pragma once

#include <QTimeZone>

namespace flowbench::ui {

/// The stretch of time that a trigger preview shows, and how its moments are written.
struct TimeScale {
    qint64 fromMs = 0;
    qint64 spanMs = 1;
    QTimeZone zone; ///< If it is not valid, times are shown as the time since `fromMs`.

    struct Tick {
        qint64 timeMs = 0;
        QString label;
    };

    [[nodiscard]] qint64 untilMs() const { return fromMs + spanMs; }
    /// Returns the step by which the user moves a change: a round duration that is a few pixels wide.
    [[nodiscard]] qint64 stepMs() const;
    /// Returns ticks at round times of the zone's clock.
    [[nodiscard]] QList<Tick> ticks(int mostTicks) const;
    [[nodiscard]] QString textOf(qint64 timeMs) const;
};

/// Returns the time zone that a schedule names, or UTC if Qt does not know the name.
[[nodiscard]] QTimeZone zoneNamed(const QString &javaId);

/// Returns a text such as "1 h 30 min". Unlike durationText(), it has days and hours, and is exact to the second.
[[nodiscard]] QString exactDurationText(qint64 milliseconds);

} // namespace flowbench::ui
