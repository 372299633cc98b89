#include "scripted_workspace.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QSignalSpy>
#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

class TriggersTest : public QObject {
    Q_OBJECT

private slots:
    void anUnpausedTriggerKeepsTheWorkspaceAwake()
    {
        ScriptedWorkspace workspace(std::chrono::milliseconds(50));
        const auto daily = [](const QString &status) {
            return "{'trigger': {'periodic': {'interval': 1, 'unit': 'DAYS'}, 'pause_status': '" + status
                   + "'}, 'tasks': [" + task("a") + "]}";
        };
        const auto staysAwake = [&](int milliseconds) {
            return !QSignalSpy(&workspace.server, &WorkspaceServer::done).wait(milliseconds);
        };
        const qint64 jobId = workspace.create(daily("UNPAUSED"));
        QVERIFY(!staysAwake(5000));
        QVERIFY(workspace.rest.post("/api/flowbench/1/triggers/set", {{"enabled", true}}));
        QVERIFY(staysAwake(200));
        QVERIFY(workspace.jobs.resetJob(jobId, object(daily("PAUSED"))));
        QVERIFY(!staysAwake(5000));
    }

    void aRunInProgressTellsOfItsIterationsSoFar()
    {
        ScriptedWorkspace workspace;
        const QString body = task("body", "'do': '{{input}}'",
                                  "'email_notifications': {'on_failure': ['item'], 'on_success': ['done']}");
        const qint64 runId = workspace.start(
            "{'email_notifications': {'on_start': ['job'], 'on_failure': ['job']}, 'tasks': [{'task_key': 'loop', "
            "'for_each_task': {'inputs': '[\\'fail\\', \\'hold\\']', 'task': "
            + body + "}}]}");
        const auto told = [&] {
            const QJsonValue answer =
                workspace.rest.get("/api/flowbench/1/runs/notifications", {{"run_id", QString::number(runId)}}).value();
            return readList(answer["notifications"],
                            [](const QJsonValue &one) {
                                return one["recipient"].toString() + ':' + one["event"].toString();
                            })
                .join(' ');
        };
        QTRY_COMPARE(workspace.compute.held.size(), 1);
        QCOMPARE(told(), "job:on_start item:on_failure");
        workspace.compute.releaseOne();
        workspace.ended(runId);
        QCOMPARE(told(), "job:on_start job:on_failure item:on_failure done:on_success");
    }
};

FLOWBENCH_TEST(TriggersTest)
#include "triggers_test.moc"
