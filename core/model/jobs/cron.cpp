#include "core/model/jobs/cron.h"

#include "core/common/base/nearest.h"
#include "core/common/base/text.h"

#include <QRegularExpression>
#include <QTimeZone>

#include <algorithm>

namespace flowbench {
namespace {

constexpr qsizetype longestExpression = 2000;

struct Field {
    QString name;
    int low = 0;
    int high = 0;
    QStringList words; ///< The names of the field's values, starting at `low`.
    QString special;   ///< A pattern for the forms that only this field has. Each group captures a value.

    [[nodiscard]] bool holds(const QString &value) const
    {
        bool isNumber = false;
        const int number = value.toInt(&isNumber);
        return isNumber ? number >= low && number <= high : words.contains(value);
    }

    [[nodiscard]] bool accepts(const QString &part) const
    {
        static const QRegularExpression range(uR"(\A(?:\*|(\w+)(?:-(\w+))?|(?=/))(?:/(\d+))?\z)"_s);
        const auto valuesFit = [this](const QRegularExpressionMatch &match) {
            const QStringList values = match.capturedTexts().mid(1, 2);
            return match.hasMatch() && std::all_of(values.begin(), values.end(), [this](const QString &value) {
                       return value.isEmpty() || holds(value);
                   });
        };
        if (!special.isEmpty()
            && valuesFit(QRegularExpression(QRegularExpression::anchoredPattern(special)).match(part)))
            return true;
        const QRegularExpressionMatch match = range.match(part);
        return valuesFit(match) && match.captured(3).toInt() <= high;
    }
};

QList<Field> fields()
{
    return {
        {Tr::tr("second"), 0, 59},
        {Tr::tr("minute"), 0, 59},
        {Tr::tr("hour"), 0, 23},
        {Tr::tr("day of the month"), 1, 31, {}, uR"(\?|L(?:-(?!31)(\d+))?W?|(\d+)W)"_s},
        {Tr::tr("month"), 1, 12, u"JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"_s.split(u' ')},
        {Tr::tr("day of the week"), 1, 7, u"SUN MON TUE WED THU FRI SAT"_s.split(u' '), uR"(\?|L|(\w+)(?:L|#[1-5]))"_s},
        {Tr::tr("year"), 1970, 2199},
    };
}

} // namespace

std::optional<QString> cronFault(const QString &expression)
{
    if (expression.size() > longestExpression)
        return Tr::tr("A cron expression may have %1 characters.").arg(longestExpression);
    const QStringList given = expression.simplified().toUpper().split(u' ');
    const QList<Field> known = fields();
    if (given.size() < 6 || given.size() > known.size()) {
        return Tr::tr(
                   "The cron expression '%1' has %2 fields. Quartz takes 6 or 7, seconds first, as in '0 30 6 * * ?'.")
            .arg(expression, QString::number(given.size()));
    }
    for (qsizetype index = 0; index < given.size(); ++index) {
        const Field &field = known[index];
        for (const QString &part : given[index].split(u',')) {
            if (!field.accepts(part)) {
                return Tr::tr("In the cron expression '%1', '%2' is no %3 (%4 to %5).")
                    .arg(expression, part, field.name, QString::number(field.low), QString::number(field.high));
            }
        }
    }
    if ((given[3] == u"?") == (given[5] == u"?")) {
        return Tr::tr("In the cron expression '%1', either the day of the month or the day of the week must be ?.")
            .arg(expression);
    }
    const auto listsWith = [](const QString &field, QChar mark) {
        return field.contains(u',') && field.contains(mark);
    };
    if (listsWith(given[3], u'L') || listsWith(given[5], u'L') || given[5].count(u'#') > 1)
        return Tr::tr("In the cron expression '%1', a list of days cannot have L, or a second #.").arg(expression);
    for (const QString &years : given.value(6).split(u',')) {
        const QStringList ends = years.section(u'/', 0, 0).split(u'-');
        if (ends.last().toInt() < ends.first().toInt())
            return Tr::tr("In the cron expression '%1', the years '%2' run backwards.").arg(expression, years);
    }
    return std::nullopt;
}

std::optional<QString> timeZoneFault(const QString &id)
{
    // Java also accepts offsets and legacy three-letter names.
    static const QRegularExpression other(uR"(\A(Z|(UTC|GMT|UT)?[+-]\d\d?(:?\d\d){0,2}|UTC?|GMT|[A-Z]{2}T)\z)"_s);
    if (id.contains(other) || QTimeZone(id.toUtf8()).isValid())
        return std::nullopt;
    QStringList known;
    for (const QByteArray &name : QTimeZone::availableTimeZoneIds())
        known.append(QString::fromUtf8(name));
    const QString nearest = nearestName(id, known);
    return Tr::tr("There is no time zone '%1'.").arg(id) + (nearest.isEmpty() ? QString() : suggestion(id, known));
}

} // namespace flowbench
