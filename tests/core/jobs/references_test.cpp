#include "core/model/jobs/loop_inputs.h"
#include "core/model/jobs/reference_values.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class ReferencesTest : public QObject {
    Q_OBJECT

private slots:
    void resolves_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const QList<std::pair<const char *, const char *>> rows{
            {"{{job.name}}/{{job.id}}/{{job.run_id}}", "Orders/11/22"},
            {"{{ job.parameters.day }}", "monday"},
            {"{{job.parameters.[day]}}", "monday"},
            {"{{job.parameters.`with-dash`}}", "dashed"},
            {"{{job.parameters.with-dash}}", "{{job.parameters.with-dash}}"},
            {"{{job.parameters.braces}}", "{{job.id}}"},
            {"{{mystery.x}} {{job.id} {{}}", "{{mystery.x}} {{job.id} {{}}"},
            {"{{{job.id}}}", "{11}"},
            {"{{job.start_time.iso_date}} {{job.trigger.time.is_weekday}} {{job.start_time.hour}}",
             "2026-03-07 false 23"},
            {"{{task.name}} {{task.execution_count}} {{task_retry_count}} {{run_id}}", "me 2 1 33"},
            {"{{tasks.load.values.text}} {{tasks.load.values.whole}} {{tasks.load.values.list}}", "a\"b 3.0 [1,2]"},
            {"{{tasks.load.result_state}}:{{tasks.load.error_code}}", "success:"},
            {"{{tasks.load.output.first_row.n}}[{{tasks.load.output.first_row.gap}}]", "1[]"},
            {"{{tasks.load.output.rows}}", "[{\"gap\":\"\",\"n\":\"1\"}]"},
            {"{{input.id}} {{input}}", "7.0 {\"id\":7.0}"},
            {"{{tasks.load.values.nope}}", "! Task value referenced by 'tasks.load.values.nope' was not found."},
            {"{{input.nope}}", "! 'input.nope' has no value in this run."},
            {"{{backfill.iso_date}}", "! 'backfill.iso_date' has no value in this run."},
            {"{{job.naem}}", "! Invalid reference: 'job.naem'. 'naem' is unknown. Did you mean 'name'?"},
            {"{{job.parameters}}", "! Invalid reference: 'job.parameters'. A name must follow 'parameters'."}};
        for (const auto &[text, expected] : rows)
            QTest::newRow(text) << QString::fromUtf8(text) << QString::fromUtf8(expected);
    }

    void resolves()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const TaskFacts load{.state = State::Success,
                             .values = {{"text", "\"a\\\"b\""}, {"whole", "3.0"}, {"list", "[1,2]"}},
                             .rows = RowSet{{"n", "gap"}, {}, {{QString("1"), std::nullopt}}}};
        const ReferenceScope scope{
            .jobId = 11,
            .jobName = "Orders",
            .jobRunId = 22,
            .startTime = QDateTime::fromString("2026-03-08T01:30:00+02:00", Qt::ISODate),
            .jobParameters = {{"day", "monday"}, {"with-dash", "dashed"}, {"braces", "{{job.id}}"}},
            .task = TaskFacts{"me", 33, 2},
            .input = "{\"id\": 7}",
            .otherTask = [&](const QString &) { return load; }};
        const Result<QString> resolved = resolveText(text, scope);
        QCOMPARE(resolved ? *resolved : "! " + resolved.error().message, expected);
    }

    void loopItemsStayAsWritten()
    {
        QCOMPARE(*loopItems(" [1.10, \"a,]\\\"\", true ] "), QStringList({"1.10", "\"a,]\\\"\"", "true"}));
        QCOMPARE(*loopItems("[{\"a\": [1, {\"b\": 2}]}, {}]"), QStringList({"{\"a\": [1, {\"b\": 2}]}", "{}"}));
        QCOMPARE(*loopItems("[ ]"), QStringList());
        for (const char *refused : {"", "a,b", "{}", "[null]", "[[1]]", "[1, {}]", "[1],[2]"})
            QVERIFY2(!loopItems(QString::fromLatin1(refused)), refused);
    }

    void numbersInObjectsBecomeJavaDoubles()
    {
        const QMap<QString, QString> printed{{"0", "0.0"},
                                             {"-2.5", "-2.5"},
                                             {"9999999", "9999999.0"},
                                             {"0.001", "0.001"},
                                             {"12345678", "1.2345678E7"},
                                             {"0.0001", "1.0E-4"}};
        for (const auto &[number, expected] : printed.asKeyValueRange())
            QCOMPARE(loopItemText("{\"n\": " + number + '}', "n").value_or("nothing"), expected);
        QCOMPARE(loopItemText("12345678").value_or("nothing"), "12345678");
    }
};

FLOWBENCH_TEST(ReferencesTest)
#include "references_test.moc"
