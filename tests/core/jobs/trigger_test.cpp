#include "core/model/jobs/trigger_preview.h"
#include "core/model/jobs/validation.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

/// Times are in seconds. A change is `TIME` or `TIME:TABLE`, and a run `FIRED`, `FIRED>START` or `FIRED skipped`.
QString preview(const QString &job, const QString &changes, qint64 durationSeconds = 1)
{
    const QJsonObject settings = test::object('{' + job + '}');
    PreviewRequest request{0, 1'000'000, durationSeconds * 1000};
    for (const QString &change : changes.split(' ', Qt::SkipEmptyParts)) {
        request.changes.append({change.section(':', 0, 0).toLongLong() * 1000,
                                change.contains(':') ? "c.s." + change.section(':', 1) : QString()});
    }
    const Result<QList<PreviewedRun>> runs = previewRuns(settings, triggersOf(settings).first(), request);
    if (!runs)
        return runs.error().message;
    QStringList texts;
    for (const PreviewedRun &run : *runs) {
        texts.append(QString::number(run.firedMs / 1000));
        if (run.outcome == PreviewedRun::Outcome::Queues)
            texts.last() += '>' + QString::number(run.startMs / 1000);
        if (run.outcome == PreviewedRun::Outcome::Skipped)
            texts.last() += " skipped";
    }
    return texts.join(", ");
}

QString files(const QString &options = {})
{
    return "'trigger': {'file_arrival': {" + options + "'url': '/Volumes/c/s/v/'}}";
}

QString tables(const QString &options = {})
{
    return "'trigger': {'table_update': {" + options + "'table_names': ['c.s.a', 'c.s.b']}}";
}

QString faultsOf(const QString &job)
{
    QStringList paths;
    for (const JobFault &fault : validateJob(Job(test::object('{' + job + '}'))))
        paths.append(fault.path.join('/'));
    return paths.join(' ');
}

} // namespace

class TriggerTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheListOfTriggers()
    {
        const QList<Trigger> triggers = triggersOf(
            test::object("{'triggers': [{'periodic': {'interval': 2, 'unit': 'WEEKS'}, 'pause_status': 'PAUSED'},"
                         "{'continuous': {}, 'overrides': {'job_parameters': {'p': 'x'}}}, {'model': {}},"
                         "{'continuous': {}, 'sql_condition': {}}]}"));
        QCOMPARE(triggers.size(), 4);
        QCOMPARE(triggers[0].periodMs, 1'209'600'000);
        QVERIFY(triggers[0].paused && !triggers[1].paused);
        QCOMPARE(triggers[1].path.join('/'), "triggers/1/continuous");
        QCOMPARE(triggers[1].jobParameters, TextMap({{"p", "x"}}));
        QCOMPARE(triggers[1].fault, "");
        QVERIFY(triggers[2].fault.contains("model"));
        QVERIFY(triggers[3].fault.contains("sql_condition"));
    }

    void filesWaitForQuietAndForTheGap()
    {
        const QString quiet = "'wait_after_last_change_seconds': 60, ";
        const QString gap = "'min_time_between_triggers_seconds': 300, ";
        QCOMPARE(preview(files(), "20 10 10"), "10, 20");
        QCOMPARE(preview(files(quiet), "10 50 100 200"), "160, 260");
        QCOMPARE(preview(files(gap), "10 50 100 700"), "10, 310, 700");
        QCOMPARE(preview(files(quiet + gap), "10 100 350"), "70, 410");
        QCOMPARE(preview(files(quiet), "990"), "");
    }

    void aRunNamesTheChangesThatItAnswers()
    {
        const QJsonObject settings = test::object('{' + files("'wait_after_last_change_seconds': 60, ") + '}');
        const QList<PreviewedRun> runs =
            previewRuns(settings, triggersOf(settings).first(), {0, 900'000, 1, {{500'000}, {0}, {1000}}}).value();
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0].changes, QList<qsizetype>({1, 2}));
        QCOMPARE(runs[1].changes, QList<qsizetype>({0}));
    }

    void tablesFireOnAnyOrAll()
    {
        const QString changes = "10:a 20:a 25:other 30:b 40:b 500:a";
        const QString all = "'condition': 'ALL_UPDATED', ";
        QCOMPARE(preview(tables(), changes), "10, 20, 30, 40, 500");
        QCOMPARE(preview(tables(all), changes), "30, 500");
        QCOMPARE(preview(tables(all + "'wait_after_last_change_seconds': 60, "), changes), "100");
    }

    void aFullJobQueuesOrSkips()
    {
        const QString changes = "0 10 20 100";
        QCOMPARE(preview(files(), changes, 100), "0, 10>100, 20>200, 100>300");
        QCOMPARE(preview(files() + ", 'max_concurrent_runs': 2", changes, 100), "0, 10, 20>100, 100>110");
        QCOMPARE(preview(files() + ", 'queue': {'enabled': false}", changes, 100), "0, 10 skipped, 20 skipped, 100");
        QCOMPARE(preview(files() + ", 'max_concurrent_runs': 0", "5"), "5 skipped");
    }

    void timedTriggersIgnoreChanges()
    {
        QCOMPARE(preview("'trigger': {'periodic': {'interval': 5, 'unit': 'MINUTES'}}", "7", 400),
                 "300, 600>700, 900>1100");
        QCOMPARE(preview("'schedule': {'quartz_cron_expression': '0 1/7 * * * ?', 'timezone_id': 'UTC'}", "7"),
                 "60, 480, 900");
        QCOMPARE(preview("'continuous': {}", "7", 400), "0, 410, 820");
        QVERIFY(preview("'trigger': {'periodic': {'interval': 0, 'unit': 'DAYS'}}", "").contains("interval of 1"));
    }

    void everyPlaceOfATriggerIsValidated()
    {
        QCOMPARE(faultsOf("'triggers': [{'schedule': {'quartz_cron_expression': '0 6 * * *', 'timezone_id': 'UTC'}}]"),
                 "triggers/0/schedule/quartz_cron_expression");
        QCOMPARE(faultsOf(files("'wait_after_last_change_seconds': 59, ")),
                 "trigger/file_arrival/wait_after_last_change_seconds");
        const QString reader = "'parameters': [{'name': 'p', 'default': '{{job.trigger.file_arrival.location}}'}]";
        QCOMPARE(faultsOf(reader), "parameters/0/default");
        QCOMPARE(faultsOf(reader + ", 'triggers': [{'file_arrival': {'url': '/Volumes/c/s/v/'}}]"), "");
    }
};

FLOWBENCH_TEST(TriggerTest)
#include "trigger_test.moc"
