#include "core/model/scenario/accepted_values.h"
#include "core/model/scenario/expectations.h"
#include "core/model/scenario/proposals.h"
#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_text.h"
#include "core/results/record/record_json.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

Scenario scenarioOf(const QByteArray &text)
{
    return parseScenario("job: j\n" + text, "s.yml")->scenario;
}

/// Of 2026-01-02, with a task `t` that has these values, and a query `q`.
RunRecord runWith(const TextMap &values, const QList<RowSet::Row> &rows = {})
{
    RunRecord run{.result = State::Success, .startedMs = 1'767'355'200'000};
    run.tasks["t"] = {.state = State::Success, .values = values};
    run.queries["q"] = {{"a", "b"}, {}, rows};
    return run;
}

bool passes(const Scenario &scenario, const RunRecord &run)
{
    const Scenario reread = parseScenario(scenarioText(scenario), "s.yml")->scenario.expanded();
    return mismatches(jsonValue(reread.at({"expect"})).toObject(), run).isEmpty();
}

QMap<QString, Proposal> byLabel(const QList<Proposal> &proposals)
{
    QMap<QString, Proposal> found;
    for (const Proposal &proposal : proposals)
        found.insert(proposal.expectation.label(), proposal);
    return found;
}

} // namespace

class ExpectationEditsTest : public QObject {
    Q_OBJECT

private slots:
    void whatVariesIsLeftOut()
    {
        const RunRecord one = runWith({{"same", "3"},
                                       {"id", "1"},
                                       {"mixed", "{\"n\": 1, \"at\": 5}"},
                                       {"ids", "[1, 2]"},
                                       {"day", "\"2026-01-02\""}},
                                      {{"1", "x"}, {"2", "y"}});
        const RunRecord two = runWith({{"same", "3"},
                                       {"id", "2"},
                                       {"mixed", "{\"n\": 1, \"at\": 6}"},
                                       {"ids", "[3, 4]"},
                                       {"day", "\"2026-01-02\""}},
                                      {{"2", "v"}, {"1", "w"}});
        const auto found = byLabel(proposalsFor(scenarioOf(""), one, two));
        QCOMPARE(found["tasks.t.values.same"].expectation.value, 3);
        QVERIFY(found["tasks.t.values.same"].remark().isEmpty());
        QCOMPARE(found["tasks.t.values.id"].doubt, Proposal::Doubt::Varies);
        QCOMPARE(found["tasks.t.values.mixed"].expectation.value, test::json("{'n': 1}"));
        QCOMPARE(found["tasks.t.values.ids"].expectation.value, test::json("{'$count': 2}"));
        QCOMPARE(found["queries.q"].expectation.value, test::json("{'$unordered': [{'a': '1'}, {'a': '2'}]}"));
        QVERIFY(!found["tasks.t.values.day"].isAdvised());
        QVERIFY(
            byLabel(proposalsFor(scenarioOf("params: {day: 2026-01-02}"), one, two))["tasks.t.values.day"].isAdvised());
    }

    void onlyASortedQueryIsHeldToItsOrder()
    {
        const QJsonObject record = recordJson(runWith({}, {{"1", "x"}, {"2", "y"}}));
        const auto isOrdered = [&](const QByteArray &query) {
            return expectationsAt(scenarioOf("queries: {q: '" + query + "'}"), 0, record, {"queries", "q"})
                .first()
                .value.isArray();
        };
        QVERIFY(isOrdered("select * from t ORDER BY abs(a) desc"));
        QVERIFY(!isOrdered("select rank() over (order by a) from t"));
    }

    void whateverIsPinnedPassesOnceSaved()
    {
        const RunRecord run = runWith({{"a", "\"007\""},
                                       {"b", "1.10"},
                                       {"c", "\"a: \\\"b\\\"\\n{{c}} ${x} # no\""},
                                       {"d", "{\"$ref\": 1, \"e\": [null, \"no\"]}"},
                                       {"$f", "1"},
                                       {"g.h", "12345678901234567890"},
                                       {"i", "\"main.flowbench_scratch.t\""},
                                       {"j", "\"\\u0085\\u2028\\u007f \""}},
                                      {{std::nullopt, ""}, {"null", "~"}});
        Scenario scenario = scenarioOf("");
        addExpectations(scenario, expectationsAt(scenario, 0, recordJson(run), {}), run);
        QVERIFY2(passes(scenario, run), scenarioText(scenario));
        QCOMPARE(scenario.at({"expect", "tasks", "t", "values", "i"}).text(), "${scratch}.t");
        QVERIFY(!passes(scenario, runWith(run.tasks["t"].values, {{"", ""}, {"null", "~"}})));
    }

    void runsOnDatabricksGiveTheScratchSchemaItsPortableName()
    {
        const auto runIn = [](const QString &schema, const QString &table) {
            RunRecord run = runWith({{"table", "\"c." + schema + "." + table + "\""},
                                     {"file", "\"/Volumes/c/" + schema + "/v\""},
                                     {"schema", "\"" + schema + "\""},
                                     {"other", "\"c.run_10.t\""}});
            run.scratch = "c." + schema;
            run.tables[run.scratch + ".t"].count = 1;
            return run;
        };
        Scenario scenario = scenarioOf("");
        QList<Expectation> expectations;
        for (const Proposal &proposal : proposalsFor(scenario, runIn("run_1", "t"), runIn("run_2", "t"))) {
            QVERIFY2(proposal.isAdvised(), qPrintable(proposal.expectation.label()));
            expectations.append(proposal.expectation);
        }
        addExpectations(scenario, expectations, runIn("run_1", "t"));
        scenario = *withAcceptedValues(scenario, runIn("run_3", "u"));

        QCOMPARE(scenario.at({"expect", "tables", "${scratch}.t", "count"}).text(), "1");
        const TextMap values{{"table", "${scratch}.u"},
                             {"file", "/Volumes/${scratch}/v"},
                             {"schema", "${scratch.schema}"},
                             {"other", "c.run_10.t"}};
        QCOMPARE(textMapOf(scenario.at({"expect", "tasks", "t", "values"})), values);
    }

    void pinsOfOneListAddUp()
    {
        RunRecord run = runWith({}, {{"1", "x"}, {"2", "y"}});
        run.tasks["loop"] = {.type = "for_each", .iterations = {{.output = "a"}, {.output = "b"}, {.output = "c"}}};
        Scenario scenario = scenarioOf("");
        const auto row = [](const QString &a) {
            return Expectation{0, {"queries", "q"}, test::json(QString("{'$includes': [{'a': '%1'}]}").arg(a))};
        };
        addExpectations(scenario,
                        {{0, {"tasks", "loop", "iterations", "2", "output"}, "c"},
                         {0, {"tasks", "loop", "iterations", "0", "output"}, "a"},
                         row("2"),
                         row("1"),
                         row("2")},
                        run);
        QCOMPARE(inlineYaml(scenario.at({"expect", "tasks", "loop", "iterations"})), "[{output: a}, {}, {output: c}]");
        QCOMPARE(scenario.at({"expect", "queries", "q", "$includes"}).items().size(), 2);
        QVERIFY(passes(scenario, run));
    }

    void newValuesAreAcceptedAndLooserRulesStay()
    {
        const Scenario before = scenarioOf("expect: {tasks: {t: {values: {n: 1, kept: 1.10, gone: 1, list: {$count: "
                                           "1}, text: {$regex: ^a}}}}, queries: {q: [{a: 1}]}}");
        RunRecord run =
            runWith({{"n", "2"}, {"kept", "1.1"}, {"list", "[1, 2]"}, {"text", "\"b\""}}, {{"0", "x"}, {"1", "y"}});
        run.failures = mismatches(jsonValue(before.at({"expect"})).toObject(), run);
        const Scenario after = *withAcceptedValues(before, run);
        QCOMPARE(inlineYaml(after.at({"expect", "tasks", "t", "values"})),
                 "{\"n\": 2, kept: 1.10, gone: null, list: {$count: 2}, text: {$regex: \"^a\"}}");
        QCOMPARE(inlineYaml(after.at({"expect", "queries", "q"})), "[{a: \"0\"}, {a: 1}]");
        const RunRecord judged = withExpectRechecked(run, before, after);
        QVERIFY(!judged.passed);
        QCOMPARE(judged.failures.size(), 1);
        QCOMPARE(judged.failures.first().path, "tasks.t.values.text");
    }

    void timesAreNeverAccepted()
    {
        RunRecord run = runWith({});
        run.tasks["t"].attempts = {{.state = State::Success, .startedMs = 5}};
        const Scenario after = *withAcceptedValues(scenarioOf("expect: {tasks: {t: {attempts: []}}}"), run);
        QCOMPARE(after.at({"expect", "tasks", "t", "attempts", "0"}).keys(), (QStringList{"logs", "state"}));
    }

    void aFailedRunIsNeverAccepted()
    {
        const RunRecord failed{.result = State::Failed};
        QVERIFY(!withAcceptedValues(scenarioOf("expect: {result: SUCCESS}"), failed));
        QVERIFY(!withAcceptedValues(scenarioOf(""), failed));
        QVERIFY(withAcceptedValues(scenarioOf("expect: {result: FAILED}"), failed));
    }
};

FLOWBENCH_TEST(ExpectationEditsTest)
#include "expectation_edits_test.moc"
