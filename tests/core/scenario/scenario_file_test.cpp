#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/values.h"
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
                                         "expect: {a: 007, b: 1.10, c: 5, d: '5', e: null, f: true}");
        QCOMPARE(
            textMapOf(scenario.own[u"params"]),
            TextMap(
                {{"a", "007"}, {"b", "1.10"}, {"c", "2026-01-01"}, {"d", "no"}, {"e", "null"}, {"f", ""}, {"1", "~"}}));
        QCOMPARE(scenario.at({"task_params", "named", "x"}).text(), "0x1F");
        QCOMPARE(textsOf(scenario.at({"task_params", "listed"})), QStringList({"1e3", "True"}));
        QCOMPARE(jsonText(scenario.at({"for_each_inputs"})), R"({"plain":["007",1.10,true,"1"],"maps":[{"id":7}]})");
        QCOMPARE(jsonValue(scenario.at({"expect"})),
                 test::object("{'a': '007', 'b': '1.10', 'c': 5, 'd': '5', 'e': null, 'f': true}"));
    }

    void aFileFromWindowsReadsTheSame()
    {
        QVERIFY(parsed("\xEF\xBB\xBFjob: j  \r\ndisable:\r\n  - a\r\n\r\n") == parsed("job: j\ndisable: [a]"));
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("error");
        const QList<std::pair<const char *, const char *>> rows{
            {"", "s.yml:1: error: A scenario is a map"},
            {"name: x", "s.yml:1: error: The scenario names no job"},
            {"jbo: j", "s.yml:1:1: error: Unknown key 'jbo'. Did you mean 'job'?"},
            {"job: j\nflowbench: 2\nnew_key: 1", "s.yml:2:12: error: This file has format version 2"},
            {"job: j\njob: k", "s.yml:2:1: error: "}};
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
            Scenario scenario = Scenario::forJob("j");
            scenario.set({"name"}, yaml::Node::scalar(text));
            scenario.set({"params", text}, yaml::Node::scalar(text));
            scenario.set({"task_params"}, nodeFor(test::json("{'b': {}, 'c': []}")));
            scenario.set({"expect", "tasks", text},
                         nodeFor(QJsonArray{text, 2.5, false, QJsonValue(), QJsonObject{{text, text}}}));
            QVERIFY2(parsed(scenarioText(scenario)) == scenario, scenarioText(scenario).constData());
        }
    }

    void savingKeepsTheLinesOfUnchangedKeys()
    {
        const QByteArray earlier = "# Why this exists\njob: j   # the job\n\n# Too slow\ndisable: [a]\n"
                                   "params: {x: 1}\n\n# What must hold\nexpect:\n  # inner\n  result: FAILED";
        Scenario scenario = parsed(earlier);
        QCOMPARE(scenarioText(scenario, earlier), earlier);
        scenario.set({"disable"}, listNode({"b"}));
        scenario.remove({"params", "x"});
        scenario.set({"target"}, yaml::Node::scalar("dev"));
        QCOMPARE(scenarioText(scenario, earlier),
                 "# Why this exists\njob: j   # the job\n\n# Too slow\ndisable: [b]\n"
                 "\n# What must hold\nexpect:\n  # inner\n  result: FAILED\ntarget: dev\n");
    }

    void everyCommentSurvivesAnEditBesideIt()
    {
        const QByteArray earlier =
            "job: j # 1\r\ngiven: # 2\r\n  # 3\r\n  tables:\r\n    a.b.c:\r\n      rows:\r\n        - {id: 1} # 4\r\n"
            "        # 5\r\n        - id: 2 # 6\r\n          x: \"# no\"\r\n  sql:\r\n    - |\r\n      select 1\r\n"
            "disable: [ # 7\r\n  a, # 8\r\n]\r\n# 9\r\n";
        const QList<JsonPath> places{{"job"},
                                     {"given", "tables", "a.b.c", "rows", "0", "id"},
                                     {"given", "tables", "a.b.c", "rows", "1", "id"},
                                     {"given", "tables", "a.b.c", "rows", "2", "id"},
                                     {"given", "sql", "0"},
                                     {"disable", "1"},
                                     {"given", "jobs"}};
        for (const JsonPath &place : places) {
            Scenario scenario = parsed(earlier);
            scenario.set(place, yaml::Node::scalar("new"));
            const QByteArray text = scenarioText(scenario, earlier);
            QVERIFY2(parsed(text) == scenario, text.constData());
            for (int comment = 1; comment <= 9; ++comment)
                QVERIFY2(text.count("# " + QByteArray::number(comment)) == 1, text.constData());
        }
    }

    void savingAFileWithAnchorsOrBracesKeepsItsMeaning()
    {
        for (const char *earlier : {"job: j\nparams: &p {x: 1}\nvariables: *p\n", "{job: j, params: {x: 1}}"}) {
            Scenario scenario = parsed(earlier);
            scenario.set({"params", "x"}, yaml::Node::scalar("2"));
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

    void theNearestDefaultWinsWhole()
    {
        const test::TempFolder folder(
            {{"flowbench.yml", "queue: false"},
             {"b/databricks.yml", ""},
             {"b/flowbench.yml", "params: {a: 1, b: 1}\ngiven: {tables: {a.b.c: c.csv}}\ntarget: far"},
             {"b/tests/flowbench.yml", "params: {a: 2}"},
             {"b/tests/s.flowbench.yml", "job: j\ntarget: own"}});
        const Scenario scenario = readScenario(folder.path("b/tests/s.flowbench.yml"))->scenario;
        QCOMPARE(textMapOf(scenario.at({"params"})), TextMap({{"a", "2"}}));
        QCOMPARE(scenario.at({"given", "tables", "a.b.c"}).text(), "../c.csv");
        QCOMPARE(scenario.target(), "own");
        QVERIFY(scenario.at({"queue"}).isMissing());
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
