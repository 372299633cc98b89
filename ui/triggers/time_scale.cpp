#include "ui/triggers/time_scale.h"

#include "core/common/base/result.h"

#include <QLocale>
#include <QRegularExpression>

namespace flowbench::ui {
namespace {

constexpr qint64 second = 1000;
constexpr qint64 minute = 60 * second;
constexpr qint64 hour = 60 * minute;
constexpr qint64 day = 24 * hour;

qint64 roundTimeFrom(qint64 least)
{
    for (const qint64 time : {second, 5 * second, 10 * second, 30 * second, minute, 2 * minute, 5 * minute, 10 * minute,
                              30 * minute, hour, 3 * hour, 6 * hour, 12 * hour}) {
        if (time >= least)
            return time;
    }
    return (least + day - 1) / day * day;
}

} // namespace

qint64 TimeScale::stepMs() const
{
    constexpr int mostSteps = 360;
    return roundTimeFrom(spanMs / mostSteps);
}

QList<TimeScale::Tick> TimeScale::ticks(int mostTicks) const
{
    const qint64 gap = roundTimeFrom(spanMs / std::max(mostTicks, 1));
    QList<Tick> ticks;
    if (!zone.isValid()) {
        for (qint64 since = 0; since <= spanMs; since += gap)
            ticks.append({fromMs + since, exactDurationText(since)});
        return ticks;
    }
    // Ticks are counted on the zone's clock, so that they stay round when daylight saving begins or ends.
    const auto onClock = [this](qint64 timeMs) {
        return timeMs + QDateTime::fromMSecsSinceEpoch(timeMs, zone).offsetFromUtc() * second;
    };
    for (qint64 shown = (onClock(fromMs) / gap + 1) * gap; shown <= onClock(untilMs()); shown += gap) {
        const QDateTime face = QDateTime::fromMSecsSinceEpoch(shown, QTimeZone::utc());
        const QDateTime moment(face.date(), face.time(), zone);
        const QStringView format = spanMs > 366 * day ? u"MMM yyyy"
                                   : shown % day == 0 ? u"ddd d MMM"
                                   : gap < minute     ? u"HH:mm:ss"
                                                      : u"HH:mm";
        if (moment.isValid() && moment.time() == face.time())
            ticks.append({moment.toMSecsSinceEpoch(), QLocale().toString(face, format)});
    }
    return ticks;
}

QString TimeScale::textOf(qint64 timeMs) const
{
    if (!zone.isValid())
        return exactDurationText(timeMs - fromMs);
    return QLocale().toString(QDateTime::fromMSecsSinceEpoch(timeMs, zone), u"ddd yyyy-MM-dd HH:mm:ss");
}

QTimeZone zoneNamed(const QString &javaId)
{
    static const QRegularExpression offset(uR"(\A(?:GMT|UTC|UT)?([+-])(\d\d?):?(\d\d)?\z)"_s);
    const QRegularExpressionMatch parts = offset.match(javaId);
    const int seconds = parts.captured(2).toInt() * 3600 + parts.captured(3).toInt() * 60;
    const QTimeZone zone =
        parts.hasMatch() ? QTimeZone(parts.captured(1) == u"-" ? -seconds : seconds) : QTimeZone(javaId.toUtf8());
    return zone.isValid() ? zone : QTimeZone::utc();
}

QString exactDurationText(qint64 milliseconds)
{
    const QList<std::pair<qint64, QString>> units{
        {day, Tr::tr("%1 d")}, {hour, Tr::tr("%1 h")}, {minute, Tr::tr("%1 min")}, {second, Tr::tr("%1 s")}};
    QStringList parts;
    for (const auto &[length, text] : units) {
        if (milliseconds >= length)
            parts.append(text.arg(milliseconds / length));
        milliseconds %= length;
    }
    return parts.isEmpty() ? units.last().second.arg(0) : parts.join(u' ');
}

} // namespace flowbench::ui
