#include "core/scenario/scenario_file.h"
#include "support/json_text.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class ScenarioFileTest : public QObject {
    Q_OBJECT

private slots:
    void scalarsStayAsTyped()
    {
        const Scenario scenario = parsed("job: j\nparams: {a: 007, b: 1.10, c: 2026-01-01, d: no, e: null, f: , 1: ~}\n"
                                         "task_params: {named: {x: 0x1F}, listed: [1e3, True]}\n"
                                         "for_each_inputs: {plain: [007, 1.10, true, '1'], maps: [{id: 7}]}\n"
                                         "trigger: {file_arrival: {location: /a}, time.hour: 06}\n"
                                         "expect: {a: 007, b: 1.10, c: 5, d: '5', e: null, f: true}");
        QCOMPARE(
            scenario.params,
            TextMap(
                {{"a", "007"}, {"b", "1.10"}, {"c", "2026-01-01"}, {"d", "no"}, {"e", "null"}, {"f", ""}, {"1", "~"}}));
        QVERIFY(scenario.taskParams["named"] == TaskParams(TextMap{{"x", "0x1F"}}));
        QVERIFY(scenario.taskParams["listed"] == TaskParams(QStringList{"1e3", "True"}));
        QCOMPARE(scenario.forEachInputs["plain"], "[\"007\",1.10,true,\"1\"]");
        QCOMPARE(scenario.forEachInputs["maps"], "[{\"id\":7}]");
        QCOMPARE(scenario.trigger, TextMap({{"file_arrival.location", "/a"}, {"time.hour", "06"}}));
        QCOMPARE(scenario.expect, test::object("{'a': '007', 'b': '1.10', 'c': 5, 'd': '5', 'e': null, 'f': true}"));
    }

    void aFileFromWindowsReadsTheSame()
    {
        QVERIFY(parsed("\xEF\xBB\xBFjob: j  \r\ndisable:\r\n  - a\r\n\r\n") == parsed("job: j\ndisable: a"));
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("error");
        const QList<std::pair<const char *, const char *>> rows{
            {"", "s.yml:1: error: A scenario is a map"},
            {"name: x", "s.yml:1: error: The scenario names no job"},
            {"job: j\nparms: {}", "s.yml:2:1: error: Unknown key 'parms'. Did you mean 'params'?"},
            {"job: j\nstubs: {}", "s.yml:2:1: error: This version of Flowbench does not support 'stubs'"},
            {"job: j\nflowbench: 2\nnew_key: 1", "s.yml:2:12: error: This file has format version 2"},
            {"job: j\njob: k", "s.yml:2:1: error: "},
            {"job: j\nparams: [a]", "s.yml:2:9: error: 'params' must be a map"},
            {"job: j\nparams: {a: [1]}", "s.yml:2:13: error: 'params.a' must be a single value"},
            {"job: j\nforce_conditions: {c: maybe}", "s.yml:2:23: error: 'force_conditions.c' must be true or false"},
            {"job: j\ntask_params: {t: x}", "s.yml:2:18: error: 'task_params.t' must be a map or a list"},
            {"job: j\nfor_each_inputs: {l: x}", "s.yml:2:22: error: 'for_each_inputs.l' must be a list"},
            {"job: j\nexpect: SUCCESS", "s.yml:2:9: error: 'expect' must be a map"}};
        for (const auto &[text, error] : rows)
            QTest::newRow(error) << QString::fromUtf8(text) << QString::fromUtf8(error);
    }

    void refuses()
    {
        QFETCH(QString, text);
        QFETCH(QString, error);
        const Result<ScenarioFile> file = parseScenario(text.toUtf8(), "s.yml");
        QVERIFY(!file);
        QCOMPARE(file.error().text().left(error.size()), error);
    }

    void awkwardTextSurvivesSaving()
    {
        const QStringList texts{"",           "null",  "~",      "true", "007",  "5",      "a: b",
                                "{{job.id}}", "#x",    " pad ",  "<<",   "*a",   "- x",    "a,b",
                                "it's",       "\"q\"", "a\nb\n", "\t\\", "é€😀", "---",    "x #y",
                                "\x01\x7f",   "1.10",  "-",      "?",    "a:",   "\u2028", "\u0085"};
        for (const QString &text : texts) {
            const QString inputs = QString::fromUtf8(compactJson(QJsonArray{text, 2.5, false}));
            const Scenario scenario{.name = text,
                                    .job = "j",
                                    .params = {{text, text}},
                                    .disable = {text},
                                    .taskParams = {{"a", QStringList{text}}, {"b", TextMap{}}, {"c", QStringList{}}},
                                    .forceConditions = {{"c", false}},
                                    .forEachInputs = {{"loop", inputs}, {"none", "[]"}},
                                    .expect = {{"tasks", QJsonObject{{text, QJsonArray{text, 5, QJsonValue()}}}}}};
            QVERIFY2(parsed(scenarioText(scenario)) == scenario, scenarioText(scenario).constData());
        }
    }

    void savingKeepsTheLinesOfUnchangedKeys()
    {
        const QByteArray earlier = "# Why this exists\njob: j   # the job\n\n# Too slow\ndisable: [a]\n"
                                   "params: {x: 1}\n\n# What must hold\nexpect:\n  # inner\n  result: FAILED";
        Scenario scenario = parsed(earlier);
        QCOMPARE(scenarioText(scenario, earlier), earlier);
        scenario.disable = QStringList{"b"};
        scenario.params.clear();
        scenario.target = "dev";
        QCOMPARE(scenarioText(scenario, earlier),
                 "# Why this exists\njob: j   # the job\n\n# Too slow\ndisable: [b]\n"
                 "\n# What must hold\nexpect:\n  # inner\n  result: FAILED\ntarget: dev\n");
    }

    void savingAFileWithAnchorsOrBracesKeepsItsMeaning()
    {
        for (const char *earlier : {"job: j\nparams: &p {x: 1}\nvariables: *p\n", "{job: j, params: {x: 1}}"}) {
            Scenario scenario = parsed(earlier);
            scenario.params["x"] = "2";
            QVERIFY(parsed(scenarioText(scenario, earlier)) == scenario);
        }
    }

    void findsFilesAtAnyDepth()
    {
        const test::TempFolder folder(
            {{"b.flowbench.yml", ""}, {"a/c.flowbench.yaml", ""}, {"a/other.yml", ""}, {".venv/d.flowbench.yml", ""}});
        QCOMPARE(findScenarios(folder.path()),
                 QStringList({folder.path("a/c.flowbench.yaml"), folder.path("b.flowbench.yml")}));
        QCOMPARE(scenarioStem("a/v1.2.flowbench.yml"), "v1.2");
    }

    void folderDefaultsAreRefusedRatherThanIgnored()
    {
        const test::TempFolder folder(
            {{"databricks.yml", ""}, {"tests/flowbench.yml", ""}, {"tests/a/s.flowbench.yml", "job: j"}});
        QVERIFY(readScenario(folder.path("tests/a/s.flowbench.yml")).error().message.contains("folder defaults"));
    }

private:
    static Scenario parsed(const QByteArray &text)
    {
        const Result<ScenarioFile> file = parseScenario(text, "s.yml");
        if (!file)
            QTest::qFail(qPrintable(file.error().text()), __FILE__, __LINE__);
        return file.value_or(ScenarioFile()).scenario;
    }
};

FLOWBENCH_TEST(ScenarioFileTest)
#include "scenario_file_test.moc"
