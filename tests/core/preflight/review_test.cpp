#include "core/databricks/preflight/review.h"

#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/scenario_file.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

constexpr auto config = R"(bundle: {name: b}
resources:
  pipelines:
    flow: {name: flow, catalog: main, schema: p, libraries: [{file: {path: flow.sql}}]}
  jobs:
    j:
      tasks:
        - {task_key: load, notebook_task: {notebook_path: load.py}}
        - task_key: check
          depends_on: [{task_key: load}]
          condition_task: {op: EQUAL_TO, left: "{{tasks.load.values.referred}}", right: "1"}
        - task_key: loop
          depends_on: [{task_key: check, outcome: "true"}]
          for_each_task: {inputs: "[1]", task: {task_key: body, notebook_task: {notebook_path: body.py}}}
        - {task_key: update, pipeline_task: {pipeline_id: "${resources.pipelines.flow.id}"}}
        - {task_key: call, depends_on: [{task_key: update}], run_job_task: {job_id: "${resources.jobs.child.id}"}}
        - {task_key: alert, alert_task: {alert_id: a1}}
    child:
      tasks: [{task_key: load, notebook_task: {notebook_path: inner.py}}]
    updates:
      tasks: [{task_key: update, pipeline_task: {pipeline_id: "${resources.pipelines.flow.id}"}}]
)";

QByteArray notebook(const QByteArray &code)
{
    return "# Databricks notebook source\n" + code;
}

Scenario scenarioOf(const QByteArray &text, const QByteArray &defaults = {})
{
    Scenario scenario = parseScenario(text, "s.yml")->scenario;
    scenario.defaults = *yaml::parse(defaults, "flowbench.yml");
    return scenario;
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_bundle = loadBundle({m_folder.path()}); }

    void eachSwitchEndsItsEffectAndLeavesAValidScenario_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("defaults");
        const auto row = [](const char *name, const QByteArray &text, const QByteArray &defaults = {}) {
            QTest::newRow(name) << text << defaults;
        };
        row("plain", "job: j");
        row("deployed",
            "job: j\nchildren: warn\npipelines: deployed\nside_effects: keep\nrefresh: {full_refresh: true}");
        row("forced",
            "job: j\nforce_conditions: {check: true}\npatch: {email_notifications: {on_start: [a@example.com]}}");
        row("selected", "job: j\nonly: [+loop]\nthen: [{only: [load, alert]}]");
        row("one task", "task: j.loop.body", "stubs: {alert: {}, stranger: {}}");
        row("defaults", "job: j", "{disable: [stranger], stubs: {stranger: {}}}");
        row("helpers",
            "job: child\nschema: ${scratch}\ngiven: {jobs: updates}\nteardown: {sql: drop table a.b.c, jobs: [j]}");
        row("checks",
            "pipeline: flow\nqueries: {q: select * from `main`.P.t}\nexpect: {tables: {main.p.t: {count: 1}}}");
    }

    void eachSwitchEndsItsEffectAndLeavesAValidScenario()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, defaults);
        const Scenario scenario = scenarioOf(text, defaults);
        QCOMPARE(errorsOf(scenario), "");
        const Review review = reviewForDatabricks(m_bundle, scenario);
        QVERIFY(!review.effects.isEmpty());

        Scenario withoutAny = scenario;
        for (const Effect &effect : review.effects) {
            const Scenario changed = withoutEffect(m_bundle, scenario, effect);
            const Review after = reviewForDatabricks(m_bundle, changed);
            QCOMPARE(errorsOf(changed), "");
            QVERIFY(after.refusals.isEmpty());
            for (const Effect &left : after.effects)
                QVERIFY2(left.kind != effect.kind || left.subject != effect.subject, qPrintable(effect.remedy));
            withoutAny = withoutEffect(m_bundle, withoutAny, effect);
        }
        QCOMPARE(errorsOf(withoutAny), "");
        QCOMPARE(reviewForDatabricks(m_bundle, withoutAny).effects.value(0).subject, "");
    }

    void aTaskWhoseValuesAreReadIsDisabledRatherThanStubbed()
    {
        QMap<QString, QString> remedies;
        for (const Effect &effect : reviewForDatabricks(m_bundle, scenarioOf("job: j")).effects)
            remedies.insert(effect.subject, effect.remedy);
        QCOMPARE(remedies["a.b.loaded"], "Disable load.");
        QCOMPARE(remedies["a.b.looped"], "Stub body.");
    }

    void valuesAreNamedByExpectReferencesCodeAndStubs()
    {
        const Scenario scenario = scenarioOf("job: j\nstubs: {alert: {values: {stubbed: 1}}}\n"
                                             "then: [{expect: {tasks: {load: {values: {expected: null}}}}}]");
        const QMap<QString, QStringList> named{
            {"alert", {"stubbed"}}, {"load", {"constant", "expected", "imported", "read", "referred", "set"}}};
        QCOMPARE(namedTaskValues(m_bundle, scenario), named);
        QVERIFY(namedTaskValues(m_bundle, scenarioOf("task: j.loop.body")).isEmpty());
    }

    void aRunOnDatabricksHasItsOwnScratchSchema()
    {
        Scenario scenario =
            scenarioOf("job: j\nkeep: false\nstubs: {call: {}}\nconfiguration: {in: '/Volumes/${scratch}/v'}");
        QCOMPARE(makeCopy(m_bundle, scenario).pipelines["flow"].value("schema"), "p");
        scenario.placement = {true, "cat.own"};
        const QJsonObject spec = makeCopy(m_bundle, scenario).pipelines["flow"];

        QCOMPARE(errorsOf(scenario), "");
        QCOMPARE(spec["catalog"], "cat");
        QCOMPARE(spec["schema"], "own");
        QCOMPARE(spec["configuration"]["in"], "/Volumes/cat/own/v");
        for (const Effect &effect : reviewForDatabricks(m_bundle, scenario).effects)
            QVERIFY2(!effect.subject.contains("own"), qPrintable(effect.subject));
    }

private:
    [[nodiscard]] QString errorsOf(const Scenario &scenario) const
    {
        QString text;
        for (const Diagnostic &problem : m_bundle.diagnostics + makeCopy(m_bundle, scenario).diagnostics())
            text += problem.level == Diagnostic::Level::Error ? problem.text() : QString();
        return text;
    }

    test::TempFolder m_folder{{
        {"databricks.yml", config},
        {"flow.sql", "select * from a.b.source"},
        {"load.py", notebook("import more\nKEY = 'constant'\nspark.table('a.b.loaded')\n"
                             "dbutils.jobs.taskValues.set('set', 1)\ndbutils.jobs.taskValues.set(key=KEY, value=1)\n"
                             "dbutils.jobs.taskValues.set(f'n{input()}', 1)")},
        {"more.py", "def f(dbutils): dbutils.jobs.taskValues.set('imported', 1)"},
        {"body.py", notebook("spark.table('a.b.looped')\ndbutils.jobs.taskValues.get('load', 'read', 0)\n"
                             "dbutils.jobs.taskValues.set('unreadable', 1)")},
        {"inner.py", notebook("spark.table('main.p.t')\ndbutils.jobs.taskValues.set('of_child', 1)")},
    }};
    Bundle m_bundle;
};

FLOWBENCH_TEST(ReviewTest)
#include "review_test.moc"
