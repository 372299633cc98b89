#include "core/run/client/local_workspace.h"
#include "scripted_workspace.h"
#include "support/error_text.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QSignalSpy>
#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

class ApiTest : public QObject {
    Q_OBJECT

private slots:
    void everyCallNeedsTheToken()
    {
        const ScriptedWorkspace workspace;
        QCOMPARE(workspace.endpoint.url.host(), "127.0.0.1");
        RestClient stranger(workspace.endpoint.url, workspace.endpoint.token.chopped(1));
        QCOMPARE(stranger.get("/api/flowbench/1/status").error().kind, Error::Kind::Unauthorized);
        QCOMPARE(stranger.post("/api/flowbench/1/stop").error().kind, Error::Kind::Unauthorized);
    }

    void refusalsSayWhy()
    {
        ScriptedWorkspace workspace;
        QVERIFY(workspace.rest.get("/api/2.0/clusters/list").error().message.contains("does not implement"));
        QCOMPARE(workspace.jobs.run(7).error().message, "Run 7 does not exist.");
        QCOMPARE(workspace.jobs.createJob(object("{'tasks': [{'task_key': 'a'}]}")).error().kind,
                 Error::Kind::BadInput);
        const qint64 job = workspace.create("{'tasks': [" + task("a") + "]}");
        const JsonResult partial =
            workspace.rest.post("/api/2.2/jobs/run-now", {{"job_id", job}, {"only", json("['absent']")}});
        QVERIFY(errorText(partial).contains("absent"));
        QCOMPARE(workspace.jobs.output(*workspace.jobs.runNow(job, {})).error().kind, Error::Kind::BadInput);
        QVERIFY(workspace.jobs.deleteJob(job));
        QCOMPARE(workspace.jobs.runNow(job, {}).error().kind, Error::Kind::NotFound);
    }

    void aFailedRunHasThePlatformsShape()
    {
        ScriptedWorkspace workspace;
        const qint64 id =
            workspace.start("{'parameters': [{'name': 'a', 'default': '1'}, {'name': 'b', 'default': '2'}],"
                            "'tasks': ["
                                + task("bad", "'do': 'fail'") + ',' + task("next", {}, after("bad")) + "]}",
                            {{"b", "3"}});
        workspace.ended(id);
        const QJsonValue run = *workspace.jobs.run(id);
        QCOMPARE(run["state"], json("{'life_cycle_state': 'INTERNAL_ERROR', 'result_state': 'FAILED', 'state_message': "
                                    "'Task bad failed with message: Workload failed, see run output for details.', "
                                    "'user_cancelled_or_timedout': false}"));
        QCOMPARE(run["job_parameters"],
                 json("[{'name': 'a', 'default': '1'}, {'name': 'b', 'default': '2', 'value': '3'}]"));
        QCOMPARE(run["tasks"][1]["state"]["life_cycle_state"].toString(), "SKIPPED");
        QCOMPARE(run["tasks"][1]["status"], json("{'state': 'TERMINATED', 'termination_details': {'code': 'SKIPPED', "
                                                 "'type': 'SUCCESS', 'message': 'An upstream task failed.'}}"));
        const QJsonValue output = *workspace.jobs.output(run["tasks"][0]["run_id"].toInteger());
        QCOMPARE(output["error"].toString(), "ValueError: told to");
        QCOMPARE(output["notebook_output"], json("{}"));
        QCOMPARE(output["metadata"]["run_name"].toString(), "bad");
        QCOMPARE(output["metadata"]["job_run_id"].toInteger(), id);
    }

    void jobsComeInPagesOfAHundred()
    {
        ScriptedWorkspace workspace;
        QStringList tasks;
        for (int index = 0; index < 101; ++index)
            tasks.append(task(QString::number(index)));
        TextMap query{{"job_id", QString::number(workspace.create("{'tasks': [" + tasks.join(',') + "]}"))}};
        const QJsonValue first = *workspace.rest.get("/api/2.2/jobs/get", query);
        QCOMPARE(first["settings"]["tasks"].toArray().size(), 100);
        query.insert("page_token", first["next_page_token"].toString());
        const QJsonValue second = *workspace.rest.get("/api/2.2/jobs/get", query);
        QCOMPARE(second["settings"]["tasks"][0]["task_key"].toString(), "100");
        QVERIFY(second["next_page_token"].isUndefined());
    }

    void deletingASandboxEndsItsRuns()
    {
        ScriptedWorkspace workspace;
        LocalWorkspace local(workspace.endpoint);
        const QString sandbox = *local.createSandbox({});
        const qint64 job = *workspace.jobs.createJob(object("{'tasks': [" + task("a", "'do': 'hold'") + "]}"), sandbox);
        const qint64 run = *workspace.jobs.runNow(job, {});
        QTRY_COMPARE(workspace.compute.held.size(), 1);
        QCOMPARE(local.stop(true).value_or(true), false);
        QVERIFY(local.deleteSandbox(sandbox));
        QVERIFY(workspace.compute.held.isEmpty());
        QCOMPARE(workspace.jobs.run(run).error().kind, Error::Kind::NotFound);
    }

    void itGoesWhenIdleButNotDuringARun()
    {
        ScriptedWorkspace workspace(std::chrono::milliseconds(50));
        workspace.start("{'tasks': [" + task("a", "'do': 'hold'") + "]}");
        QSignalSpy done(&workspace.server, &WorkspaceServer::done);
        QVERIFY(!done.wait(200));
        workspace.compute.releaseOne();
        QVERIFY(done.wait());
    }
};

FLOWBENCH_TEST(ApiTest)
#include "api_test.moc"
