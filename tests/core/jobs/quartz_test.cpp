#include "core/model/jobs/cron.h"
#include "core/model/jobs/quartz.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

qint64 utc(const QString &time)
{
    return QDateTime::fromString(time + 'Z', Qt::ISODate).toMSecsSinceEpoch();
}

QString shown(const CronTimes &times)
{
    if (!times)
        return times.error().message;
    QStringList texts;
    for (const qint64 time : *times)
        texts.append(QDateTime::fromMSecsSinceEpoch(time, Qt::UTC)
                         .toString("yyyy-MM-ddTHH:mm:ss")
                         .remove(QRegularExpression(":00$")));
    return texts.join(' ');
}

struct Case {
    QString expression;
    QString zone;
    QString after;
    QString times;
};

void compareAll(const QList<Case> &cases)
{
    QList<CronQuery> queries;
    for (const Case &each : cases)
        queries.append({each.expression, each.zone, utc(each.after)});
    const QList<CronTimes> answers = nextCronTimes(queries, 3);
    for (qsizetype index = 0; index < cases.size(); ++index) {
        const Case &each = cases[index];
        QCOMPARE(each.expression + ": " + shown(answers.at(index)), each.expression + ": " + each.times);
        QCOMPARE(cronFault(each.expression).value_or(timeZoneFault(each.zone).value_or(QString())), "");
    }
}

} // namespace

class QuartzTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheWholeDialect()
    {
        const QString newYear = "2027-01-01T00:00"; // A Friday.
        compareAll({
            {"0 0 6 ? * MON-FRI", "UTC", newYear, "2027-01-01T06:00 2027-01-04T06:00 2027-01-05T06:00"},
            {"0 0 0 * * ?", "UTC", newYear, "2027-01-02T00:00 2027-01-03T00:00 2027-01-04T00:00"},
            {"0 0 6 ? * 1", "UTC", newYear, "2027-01-03T06:00 2027-01-10T06:00 2027-01-17T06:00"},
            {"0 0 6 L * ?", "UTC", newYear, "2027-01-31T06:00 2027-02-28T06:00 2027-03-31T06:00"},
            {"0 0 6 LW * ?", "UTC", newYear, "2027-01-29T06:00 2027-02-26T06:00 2027-03-31T06:00"},
            {"0 0 6 2W * ?", "UTC", newYear, "2027-01-01T06:00 2027-02-02T06:00 2027-03-02T06:00"},
            {"0 0 6 ? * 6#3", "UTC", newYear, "2027-01-15T06:00 2027-02-19T06:00 2027-03-19T06:00"},
            {"0 0 6 ? * 2L", "UTC", newYear, "2027-01-25T06:00 2027-02-22T06:00 2027-03-29T06:00"},
            {"0 0 6 29 feb ? 2027-2033", "UTC", newYear, "2028-02-29T06:00 2032-02-29T06:00"},
            {"0 0 6 30 2 ?", "UTC", newYear, ""},
            {"* * * * * ?", "UTC", newYear, "2027-01-01T00:00:01 2027-01-01T00:00:11 2027-01-01T00:00:21"},
        });
    }

    void followsZonesAndDaylightSaving()
    {
        // Berlin has no 02:30 on 28 March 2027, and two on 31 October.
        compareAll({
            {"0 0 6 * * ?", "Europe/Berlin", "2027-03-27T00:00", "2027-03-27T05:00 2027-03-28T04:00 2027-03-29T04:00"},
            {"0 30 2 * * ?", "Europe/Berlin", "2027-03-27T00:00", "2027-03-27T01:30 2027-03-29T00:30 2027-03-30T00:30"},
            {"0 30 2 * * ?", "Europe/Berlin", "2027-10-30T00:00", "2027-10-30T00:30 2027-10-31T01:30 2027-11-01T01:30"},
            {"0 0 * * * ?", "Europe/Berlin", "2027-10-30T22:30", "2027-10-30T23:00 2027-10-31T01:00 2027-10-31T02:00"},
            {"0 0 6 1 1 ? 2028", "Asia/Kolkata", "2027-01-01T00:00", "2028-01-01T00:30"},
            {"0 0 6 1 1 ? 2028", "UTC+2", "2027-01-01T00:00", "2028-01-01T04:00"},
            {"0 0 6 1 7 ? 2028", "PST", "2027-01-01T00:00", "2028-07-01T13:00"},
        });
    }

    void aFaultStaysWithItsQuery()
    {
        const qint64 after = utc("2027-01-01T00:00");
        const QList<CronTimes> answers = nextCronTimes(
            {{"0 60 6 * * ?", "UTC", after}, {"0 0 6 * * ?", "XYT", after}, {"0 0 6 * * ?", "UTC", after}}, 1);
        QVERIFY(shown(answers[0]).contains("between 0 and 59"));
        QVERIFY(shown(answers[1]).contains("Unknown time-zone ID: XYT"));
        QCOMPARE(shown(answers[2]), "2027-01-01T06:00");
    }

    void theQuickCheckAgreesWithQuartz()
    {
        QList<CronQuery> queries;
        for (const QString &time : QString("0 0 6|0/60 0 6|0 /5 6|0 */5 22-2|0 0 24|0 0 0/24|0 1,2 ?|L 0 6").split('|'))
            queries.append({time + " * * ?", "UTC"});
        for (const QString &date :
             QString("L-3 * ?|L-30 1 ?|L-31 1 ?|LW * ?|L-2W * ?|32W * ?|W * ?|0 * ?|1/7 * ?|1,L * ?|L,1 * ?|1 13 ?|"
                     "1 NOV-FEB ?|1 FOO ?|* * *|? * ?|? * L|? * FRIL|? * 8|? * 0|? * FRI-MON|? * MON#2|? * 2#6|"
                     "? * 2#1,3#1|? * 2L,3|1 * ? 2030/2|1 * ? 2031-2030|1 *")
                 .split('|'))
            queries.append({"0 0 6 " + date, "UTC"});
        const QList<CronTimes> answers = nextCronTimes(queries, 1);
        QStringList disputed;
        for (qsizetype index = 0; index < queries.size(); ++index) {
            if (cronFault(queries[index].expression).has_value() == answers[index].has_value())
                disputed.append(queries[index].expression + " gives " + shown(answers[index]));
        }
        QVERIFY2(disputed.isEmpty(), qPrintable(disputed.join('\n')));
    }
};

FLOWBENCH_TEST(QuartzTest)
#include "quartz_test.moc"
