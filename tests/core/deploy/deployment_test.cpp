#include "core/run/deploy/deployment.h"
#include "support/error_text.h"
#include "support/json_text.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

/// Deploys the job `j`, which has this one task, beside a schema and a job that has the id 7.
Result<DeployedResource> deploy(const QByteArray &task, QMap<QString, QByteArray> files = {})
{
    files.insert("n.py", "# Databricks notebook source\n");
    files.insert("databricks.yml", R"(bundle: {name: b}
variables: {pool: {lookup: {warehouse: Main}}}
targets: {dev: {mode: development}}
workspace: {artifact_path: /Workspace/tester/built}
resources:
  schemas: {sales: {catalog_name: shop, name: sales}}
  jobs:
    other: {name: Other}
    j:
      tasks:
        - task_key: t
          )" + task);
    const test::TempFolder folder(files);
    const Bundle bundle = loadBundle({.start = folder.path(), .user = "tester@example.com", .environment = {}});
    const QJsonObject settings = bundle.jobSettings("j");
    return prepareDeployment(bundle, {settings}, {}, {}).and_then([&](const Deployment &deployment) {
        return deployedResource(bundle, deployment, {"jobs", "j", settings}, {{{"jobs", "other"}, "7"}});
    });
}

QJsonValue taskOf(const DeployedResource &job)
{
    return job.settings["tasks"][0];
}

} // namespace

class DeploymentTest : public QObject {
    Q_OBJECT

private slots:
    void resourceReferencesResolve()
    {
        const Result<DeployedResource> job =
            deploy("run_job_task: {job_id: '${resources.jobs.other.id}', job_parameters: "
                   "{to: 'in ${resources.schemas.sales.name}'}}");
        QCOMPARE(test::errorText(job), "");
        QCOMPARE(taskOf(*job)["run_job_task"],
                 test::json("{'job_id': 7, 'job_parameters': {'to': 'in dev_tester_sales'}}"));
        QCOMPARE(job->warnings, QStringList());
    }

    void anAlertFollowsThePresets()
    {
        const test::TempFolder folder(QMap<QString, QByteArray>{
            {"databricks.yml", "bundle: {name: b}\ntargets: {dev: {mode: development}}\n"
                               "resources: {alerts: {a: {display_name: Low, schedule: {quartz_cron_schedule: x}}}}"}});
        const Bundle bundle = loadBundle({.start = folder.path(), .user = "tester@example.com", .environment = {}});
        QCOMPARE(bundle.resourceSettings("alerts", "a"),
                 test::object("{'display_name': '[dev tester] Low', 'schedule': {'quartz_cron_schedule': 'x', "
                              "'pause_status': 'PAUSED'}}"));
    }

    void aLookupGetsAStandInThatIsDeclared()
    {
        const Result<DeployedResource> job =
            deploy("notebook_task: {notebook_path: n.py, warehouse_id: '${var.pool}'}");
        QCOMPARE(test::errorText(job), "");
        const QString id = taskOf(*job)["notebook_task"]["warehouse_id"].toString();
        QVERIFY(!id.isEmpty() && !id.contains("${"));
        QCOMPARE(job->warnings.filter("pool").size(), 1);
    }

    void aMisspeltResourceHasItsPlace()
    {
        const Result<DeployedResource> job = deploy("run_job_task: {job_id: '${resources.jobs.ohter.id}'}");
        QVERIFY(!job);
        QCOMPARE(job.error().location.line, 12);
        QVERIFY(job.error().message.contains("Did you mean 'other'?"));
    }

    void onlyTheNewestOfAWheelIsUploaded()
    {
        const Result<DeployedResource> job =
            deploy("notebook_task: {notebook_path: n.py}\n          libraries: [{whl: ./dist/*.whl}]",
                   {{"dist/a-1.9-py3-none-any.whl", {}}, {"dist/a-1.10-py3-none-any.whl", {}}});
        QCOMPARE(test::errorText(job), "");
        QCOMPARE(taskOf(*job)["libraries"],
                 test::json("[{'whl': '/Workspace/tester/built/.internal/a-1.10-py3-none-any.whl'}]"));
    }

    void aLibraryWithoutAFileIsRefused()
    {
        const Result<DeployedResource> job =
            deploy("notebook_task: {notebook_path: n.py}\n          libraries: [{whl: ./dist/*.whl}]");
        QVERIFY(!job);
        QCOMPARE(job.error().location.line, 13);
    }
};

FLOWBENCH_TEST(DeploymentTest)
#include "deployment_test.moc"
