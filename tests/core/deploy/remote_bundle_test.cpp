#include "mock_databricks.h"
#include "support/error_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::errorText;
using test::MockDatabricks;
using test::object;

namespace {

QByteArray jobWith(const QByteArray &fields)
{
    return "resources:\n  jobs:\n    j: {" + fields + "}\n";
}

QByteArray plainJob()
{
    return jobWith("tasks: [{task_key: t, notebook_task: {notebook_path: n.py}}]");
}

/// The job of plainJob(), as a deploy would leave it.
QJsonObject deployedPlainJob()
{
    return object(
        u"{'name': 'Untitled', 'max_concurrent_runs': 1, 'queue': {'enabled': true}, 'edit_mode': 'UI_LOCKED',"
        "'deployment': {'kind': 'BUNDLE', 'metadata_file_path': '%1/state/metadata.json'},"
        "'timeout_seconds': 0, 'tasks': [{'task_key': 't', 'run_if': 'ALL_SUCCESS',"
        "'notebook_task': {'notebook_path': '%1/files/n', 'source': 'WORKSPACE'}}]}"_s.arg(MockDatabricks::root()));
}

QString warningsOf(const Result<RemoteBundle> &remote)
{
    return remote ? remote->warnings.join('\n') : errorText(remote);
}

} // namespace

class RemoteBundleTest : public QObject {
    Q_OBJECT

private slots:
    void aJobIsMatchedByIdAndOnlyWhatItUsesIsRead()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] =
            object("{'name': 'Renamed', 'tasks': [{'task_key': 'call', 'run_job_task': {'job_id': 12}},"
                   "{'task_key': 'foreign', 'run_job_task': {'job_id': 9007199254740993}}]}");
        workspace.jobs["12"] = object("{'name': 'Child there'}");
        const auto remote = workspace.fetch(plainJob() + "    child: {}\n  pipelines: {p: {name: p}}");
        QCOMPARE(errorText(remote), "");
        QCOMPARE(remote->bundle.user, "ada@example.com");
        QCOMPARE(remote->bundle.jobSettings("j"),
                 object("{'name': 'Renamed', 'tasks': [{'task_key': 'call', 'run_job_task': {'job_id': "
                        "'${resources.jobs.child.id}'}}, {'task_key': 'foreign', 'run_job_task': {'job_id': "
                        "9007199254740993}}]}"));
        QCOMPARE(remote->bundle.jobSettings("child"), object("{'name': 'Child there'}"));
        QCOMPARE(remote->ids.value({"pipelines", "p"}), "p-1");
        QVERIFY(!workspace.calls.contains("/api/2.0/pipelines/p-1"));
        QVERIFY(!workspace.calls.contains("/api/2.2/jobs/list"));
    }

    void whatIsNotDeployedIsBadInput()
    {
        MockDatabricks workspace;
        const auto deleted = workspace.fetch(plainJob());
        QVERIFY(
            errorText(deleted).startsWith("databricks.yml:4:5: error: 'j' is not deployed for the target 'default'"));
        QCOMPARE(deleted.error().kind, Error::Kind::BadInput);
        workspace.jobs["11"] = deployedPlainJob();
        QVERIFY(errorText(workspace.fetch(plainJob() + "    child: {}", "then: [{given: {jobs: [child]}}]"))
                    .contains("'child' is not deployed"));
        workspace.setState("metadata.json", "{'config': {'bundle': {'name': 'b', 'target': 'prod'}}}");
        QVERIFY(errorText(workspace.fetch(plainJob())).contains("for the target 'prod', not of 'b' for 'default'"));
        workspace.files.clear();
        QVERIFY(errorText(workspace.fetch(plainJob())).contains("--deploy in place of --no-deploy"));
    }

    void pagesAreJoinedUnlessTheyLeadInACircle()
    {
        MockDatabricks workspace;
        workspace.routes["/api/2.2/jobs/get"] = [](const QUrlQuery &query) {
            return query.hasQueryItem("page_token")
                       ? object("{'settings': {'tasks': [{'task_key': 'b'}], 'parameters': []}}")
                       : object("{'settings': {'tasks': [{'task_key': 'a'}], 'parameters': [{'name': 'p'}]}, "
                                "'next_page_token': '2'}");
        };
        const auto remote = workspace.fetch(plainJob());
        QCOMPARE(errorText(remote), "");
        QCOMPARE(remote->bundle.jobSettings("j"),
                 object("{'tasks': [{'task_key': 'a'}, {'task_key': 'b'}], 'parameters': [{'name': 'p'}]}"));
        workspace.set("/api/2.2/jobs/get", "{'next_page_token': 'again'}");
        QVERIFY(errorText(workspace.fetch(plainJob())).contains("do not end"));
    }

    void anotherHostIsRefusedBeforeAnyRequest()
    {
        MockDatabricks workspace;
        QVERIFY(errorText(workspace.fetch("workspace: {host: 'https://other.invalid'}\n" + plainJob()))
                    .startsWith("databricks.yml:2:19: error: The profile 'test' is for"));
        QCOMPARE(workspace.calls, QStringList());
    }

    void whatIsReadBackCanBeCreatedAgain()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object(
            "{'timeout_seconds': 0, 'email_notifications': {}, 'git_source': {'git_url': 'u', 'git_snapshot': {}},"
            "'job_clusters': [{'job_cluster_key': 'c', 'new_cluster': {'instance_pool_id': 'pool', 'node_type_id': 'n',"
            "'enable_elastic_disk': true, 'aws_attributes': {'zone_id': 'auto'}}}],"
            "'tasks': [{'task_key': 'z', 'run_if': 'ALL_SUCCESS'}, {'task_key': 'a', 'run_if': 'ALL_DONE'}]}");
        const auto remote = workspace.fetch(jobWith(
            "run_as: {group_name: g}, tasks: [{task_key: z}, {task_key: a}], job_clusters: [{job_cluster_key: c, "
            "new_cluster: {instance_pool_id: pool, apply_policy_default_values: true}}]"));
        QCOMPARE(errorText(remote), "");
        QCOMPARE(remote->bundle.jobSettings("j"),
                 object("{'git_source': {'git_url': 'u'}, 'run_as': {'group_name': 'g'}, 'job_clusters': "
                        "[{'job_cluster_key': 'c', 'new_cluster': {'instance_pool_id': 'pool', "
                        "'apply_policy_default_values': true}}],"
                        "'tasks': [{'task_key': 'a', 'run_if': 'ALL_DONE'}, {'task_key': 'z'}]}"));
        QCOMPARE(remote->bundle.locateInJob("j", {"tasks", "0", "task_key"}).column, 68);
    }

    void aPipelineSharesNeitherIdNorStorageWithItsCopy()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = object("{'parameters': [{'name': 'of', 'default': 'id=p-1'}]}");
        workspace.set(
            "/api/2.0/pipelines/p-1",
            "{'parameters': {'a': 'b'}, 'spec': {'id': 'p-1', 'name': 'p', 'storage': 'dbfs:/pipelines/p-1'}}");
        const auto remote =
            workspace.fetch(jobWith("parameters: [{name: of, default: 'id=${resources.pipelines.p.id}'}]")
                            + "  pipelines: {p: {name: p}}");
        QCOMPARE(errorText(remote), "");
        QCOMPARE(remote->bundle.jobSettings("j").value("parameters")[0]["default"], "id=${resources.pipelines.p.id}");
        QCOMPARE(remote->bundle.resourceSettings("pipelines", "p"), object("{'name': 'p', 'parameters': {'a': 'b'}}"));
    }

    void otherIdsComeFromTheNewerEngine()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = deployedPlainJob();
        workspace.setState("resources.json",
                           "{'serial': 5, 'state': {'resources.alerts.a': {'__id__': 'direct'}, "
                           "'resources.alerts.a.permissions': {'__id__': 'x'}, 'resources.jobs.j': {'__id__': '99'}}}");
        const QString terraform = "{'serial': %1, 'resources': [{'mode': 'managed', 'type': 'databricks_alert_v2', "
                                  "'name': 'a', 'instances': [{'attributes': {'id': 'terraform'}}]}]}";
        for (const auto &[serial, id] : {std::pair(4, u"direct"_s), std::pair(6, u"terraform"_s)}) {
            workspace.setState("terraform.tfstate", terraform.arg(serial));
            const auto remote = workspace.fetch(plainJob() + "  alerts: {a: {display_name: a}}");
            QCOMPARE(errorText(remote), "");
            QCOMPARE(remote->ids.value({"alerts", "a"}), id);
            QCOMPARE(remote->ids.value({"jobs", "j"}), "11");
        }
    }

    void anIdThatNobodyKnowsIsRefused()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = deployedPlainJob();
        QCOMPARE(
            errorText(workspace.fetch(plainJob() + "  dashboards: {d: {display_name: d}}",
                                      "params: {x: '${resources.dashboards.d.id}'}")),
            "s.flowbench.yml:2:13: error: The deployment does not tell what ${resources.dashboards.d.id} stands for.");
    }

    void aFreshCheckoutOfTheSameFilesGivesNoWarning()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = deployedPlainJob();
        workspace.deployedMs = 1;
        workspace.files[MockDatabricks::root() + "/files/n"] = "# Databricks notebook source";
        workspace.files[MockDatabricks::root() + "/files/databricks.yml"] = "bundle: {name: b}\n" + plainJob();
        QCOMPARE(warningsOf(workspace.fetch(plainJob())), "");
    }

    void otherSettingsAndFilesAreNamed()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = deployedPlainJob();
        workspace.files[MockDatabricks::root() + "/files/n"] = "# Databricks notebook source\nolder()";
        workspace.setState(
            "deployment.json",
            "{'files': [{'local_path': 'n.py'}, {'local_path': 'databricks.yml'}, {'local_path': 'gone.py'}]}");
        workspace.folder.write("new.py", "");
        QCOMPARE(warningsOf(workspace.fetch(
                     jobWith("tasks: [{task_key: t, max_retries: 2, notebook_task: {notebook_path: n.py}}]"))),
                 "databricks.yml:4:44: 'j' is deployed with other settings, and runs with those: tasks.t.max_retries.\n"
                 "These local files differ from the deployed ones, which the run uses: n.py.\n"
                 "These local files are not deployed: new.py.\n"
                 "These deployed files are no longer in the bundle: gone.py.");
    }

    void manyNewerFilesCostFewRequests()
    {
        MockDatabricks workspace;
        workspace.jobs["11"] = deployedPlainJob();
        workspace.deployedMs = 1;
        for (int number = 100; number < 300; ++number)
            workspace.folder.write(u"src/%1.py"_s.arg(number), "");
        workspace.folder.write("dist/w-1.0-py3-none-any.whl", "");
        const QString warnings =
            warningsOf(workspace.fetch(jobWith("tasks: [{task_key: t, existing_cluster_id: c, libraries: [{whl: "
                                               "dist/*.whl}], notebook_task: {notebook_path: n.py}}]")));
        QVERIFY2(warnings.contains("libraries are newer than the deployed ones, which the run uses: dist/w-1.0"),
                 qPrintable(warnings));
        QVERIFY2(warnings.contains("files are newer than the deployed ones, which the run uses: src/113.py"),
                 qPrintable(warnings));
        QVERIFY(!warnings.contains("tasks.t.libraries"));
        QCOMPARE(workspace.calls.size(), 22);
    }
};

FLOWBENCH_TEST(RemoteBundleTest)
#include "remote_bundle_test.moc"
