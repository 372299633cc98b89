#include "mock_databricks.h"
#include "support/error_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::errorText;
using test::json;
using test::MockDatabricks;
using test::object;

namespace {

QByteArray config(const QByteArray &job, const QByteArray &more = {})
{
    return "variables: {v: {default: one}}\nresources:\n  jobs:\n    j: {" + job + "}\n" + more;
}

QJsonValue fieldOf(const Result<RemoteBundle> &remote, const QString &field)
{
    return remote ? remote->bundle.jobSettings("j").value(field) : errorText(remote);
}

} // namespace

class ScenarioVariablesTest : public QObject {
    Q_OBJECT

private slots:
    void theyChangeOnlyTheValuesThatUseThem()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] =
            object("{'parameters': [{'name': 'kept', 'default': 'one'}, {'name': 'out', 'default': 'one.t'}]}");
        const auto remote =
            workspace.fetch(config("parameters: [{name: out, default: '${var.v}.t'}, {name: kept, default: local}]"),
                            "variables: {v: '${scratch}'}");
        QCOMPARE(fieldOf(remote, "parameters"),
                 json("[{'name': 'out', 'default': 'lab.scratch_1.t'}, {'name': 'kept', 'default': 'one'}]"));
    }

    void aDefaultValueBeatsThatOfTheDeploy()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object("{'description': 'deployed with another'}");
        const QByteArray bundle = config("description: '${var.v}'");
        QCOMPARE(fieldOf(workspace.fetch(bundle), "description"), "deployed with another");
        QCOMPARE(fieldOf(workspace.fetch(bundle, "variables: {v: one}"), "description"), "one");
        QCOMPARE(fieldOf(workspace.fetch(bundle, {}, {{"v", "two"}}), "description"), "two");
    }

    void theyReachThroughAnotherResource()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object("{'description': 'one'}");
        QCOMPARE(fieldOf(workspace.fetch(
                             config("description: '${resources.jobs.child.name}'", "    child: {name: '${var.v}'}"),
                             "variables: {v: two}"),
                         "description"),
                 "two");
    }

    void deployedWheelsStay()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object(
            "{'environments': [{'environment_key': 'e', 'spec': {'dependencies': ['/a.whl', '/b.whl', 'one']}}]}");
        const auto remote = workspace.fetch(
            config("environments: [{environment_key: e, spec: {dependencies: [dist/*.whl, '${var.v}']}}]"),
            "variables: {v: two}");
        QCOMPARE(fieldOf(remote, "environments"),
                 json("[{'environment_key': 'e', 'spec': {'dependencies': ['/a.whl', '/b.whl', 'two']}}]"));
    }

    void anUncopiedChildWithAnotherValueGetsAWarning()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object("{'tasks': [{'task_key': 't', 'run_job_task': {'job_id': 12}}]}");
        workspace.jobs["12"] = object("{'description': 'deployed with another'}");
        const auto remote =
            workspace.fetch(config("tasks: [{task_key: t, run_job_task: {job_id: '${resources.jobs.child.id}'}}]",
                                   "    child: {description: '${var.v}'}"),
                            "variables: {v: one}\nchildren: warn");
        QCOMPARE(errorText(remote), "");
        QCOMPARE(remote->bundle.jobSettings("child"), workspace.jobs["12"]);
        QVERIFY(remote->warnings.filter("'child' is deployed with other settings").join(' ').contains("description"));
    }

    void whatOnlyADeployCanChangeIsRefused_data()
    {
        QTest::addColumn<QByteArray>("bundle");
        QTest::addColumn<QByteArray>("scenario");
        QTest::addColumn<QString>("what");
        QTest::newRow("paths") << config("", "workspace: {root_path: '/Workspace/${var.v}'}") << QByteArray()
                               << "'workspace'";
        QTest::newRow("wheel") << config(
            "environments: [{environment_key: e, spec: {dependencies: ['./${var.v}.whl']}}]")
                               << QByteArray() << "the local libraries of resources.jobs.j";
        QTest::newRow("schema") << config("description: '${resources.schemas.s.name}'",
                                          "  schemas: {s: {catalog_name: c, name: '${var.v}'}}")
                                << QByteArray() << "resources.schemas.s,";
        QTest::newRow("pipeline") << config(
            "tasks: [{task_key: t, pipeline_task: {pipeline_id: '${resources.pipelines.p.id}'}}]",
            "  pipelines: {p: {name: '${var.v}'}}")
                                  << QByteArray("pipelines: deployed") << "resources.pipelines.p,";
        QTest::newRow("child") << config("tasks: [{task_key: t, run_job_task: {job_id: '${resources.jobs.child.id}'}}]",
                                         "    child: {name: '${var.v}'}")
                               << QByteArray("children: warn") << "resources.jobs.child,";
    }

    void whatOnlyADeployCanChangeIsRefused()
    {
        QFETCH(const QByteArray, bundle);
        QFETCH(const QByteArray, scenario);
        QFETCH(const QString, what);
        const QString error = errorText(MockDatabricks().fetch(bundle, "variables: {v: two}\n" + scenario));
        QVERIFY2(error.startsWith("s.flowbench.yml:2:") && error.contains("variables (v) change " + what),
                 qPrintable(error));
    }

    void aSchemaThatNoJobNamesGetsAWarning()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object("{'name': 'j'}");
        const auto remote =
            workspace.fetch(config("", "  schemas: {s: {catalog_name: c, name: '${var.v}'}}"), "variables: {v: two}");
        QCOMPARE(errorText(remote), "");
        QCOMPARE(remote->warnings.first(),
                 "resources.schemas.s stays as it is deployed, whatever the scenario's variables (v) say.");
    }
};

FLOWBENCH_TEST(ScenarioVariablesTest)
#include "scenario_variables_test.moc"
