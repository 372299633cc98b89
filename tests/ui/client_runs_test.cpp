#include "core/run/client/jobs_client.h"
#include "core/run/client/local_workspace.h"
#include "support/test_registry.h"
#include "ui/code/code_view.h"
#include "ui/state/workspace_watch.h"
#include "window_driver.h"

#include <QListWidget>
#include <QTabWidget>

using namespace flowbench;
using namespace flowbench::ui;
using test::WindowDriver;

namespace {

// It holds its task until the test writes the file GATE, and fails while that is empty.
constexpr auto gatedNotebook = R"(# Databricks notebook source
import os, time
print("loading", dbutils.widgets.get("day"), flush=True)
while not os.path.exists("GATE"): time.sleep(0.05)
if not open("GATE").read(): raise ValueError("no <b>rows</b>")
dbutils.jobs.taskValues.set("rows", 3)
dbutils.notebook.exit("loaded")
)";

constexpr auto gatedJob = R"({
  "name": "<b>Nightly</b>",
  "parameters": [{"name": "day", "default": "never"}],
  "email_notifications": {"on_start": ["start@example.com"], "on_failure": ["pager@example.com"]},
  "tasks": [
    {"task_key": "load", "notebook_task": {"notebook_path": "/Shared/load"}, "disable_auto_optimization": true},
    {"task_key": "any", "depends_on": [{"task_key": "load"}],
     "condition_task": {"op": "GREATER_THAN", "left": "{{tasks.load.values.rows}}", "right": "0"}}]})";

constexpr auto quickRun = R"({"run_name": "once", "tasks": [
    {"task_key": "same", "condition_task": {"op": "EQUAL_TO", "left": "a", "right": "a"}}]})";

constexpr auto notifyingBundle = R"(bundle: {name: b}
resources:
  jobs:
    checks:
      email_notifications: {on_success: [team@example.com]}
      tasks:
        - task_key: first
          condition_task: {op: EQUAL_TO, left: a, right: a}
          webhook_notifications: {on_start: [{id: chat}]}
)";

QJsonObject objectOf(const char *json)
{
    return parseJson(json)->toObject();
}

} // namespace

/// The test is the other client: it calls the real local workspace's Jobs API while the window looks on.
class ClientRunsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_home.emplace();
        m_user.emplace(QMap<QString, QByteArray>{{"databricks.yml", notifyingBundle}});
    }

    void cleanup()
    {
        m_user.reset();
        m_workspace.reset();
        m_home.reset();
    }

    void aRunIsListedAndFollowedThroughAFailureAndARepair()
    {
        WindowDriver &user = *m_user;
        QVERIFY(user.open("checks"));
        const qint64 runId = startGatedRun();
        QVERIFY(runId != 0);
        QTRY_VERIFY_WITH_TIMEOUT(user.rows("clientRunList").value(0).endsWith("<b>Nightly</b>"), test::patienceMs);
        QVERIFY(user.find<QListWidget>("clientRunList")->item(0)->toolTip().contains("&lt;b&gt;Nightly"));

        user.clickRow("clientRunList", 0);
        QVERIFY(user.waitForGraph("load"));
        QVERIFY(user.text("keptBanner").startsWith("Another client's run · <b>Nightly</b>"));
        QCOMPARE(user.text("parameters.day"), "monday");
        user.clickTask("load");
        user.trigger("logsPanelAction");
        QTRY_COMPARE_WITH_TIMEOUT(user.text("logView").trimmed(), "loading monday", test::patienceMs);
        QCOMPARE(user.face("load").status.word, "Running");
        QCOMPARE(user.face("any").status.word, "Waiting");
        QCOMPARE(user.text("notebook_task.notebook_path"), "/Shared/load");
        user.trigger("codePanelAction");
        QTRY_VERIFY(user.text("codeView").contains("dbutils.notebook.exit"));

        user.window.workbench().selection().select({});
        user.gates.write("gate", {});
        QTRY_COMPARE_WITH_TIMEOUT(user.face("any").status.word, "Upstream failed", test::patienceMs);
        QCOMPARE(user.window.workbench().selection().path(), QStringList{"load"});
        QVERIFY(user.face("load").toolTip.contains("ValueError: no <b>rows</b>"));
        const auto *cell = user.find<CodeView>("cellSource");
        QVERIFY(cell->toPlainText().contains("raise ValueError"));
        QCOMPARE(cell->markedLine(), 5);
        QTRY_VERIFY(user.text("runStatusLabel").endsWith("2 notifications recorded, not sent"));
        QCOMPARE(notifications(), (QStringList{"start@example.com|email|on_start|The whole job",
                                               "pager@example.com|email|on_failure|The whole job"}));
        user.clickTask("load");
        for (const QString &action :
             QStringList{"rerunAction", "repairAction", "stopAction", "expectStateAction", "saveTestAction"})
            QVERIFY2(!user.find<QAction>(action)->isEnabled(), qPrintable(action));

        user.gates.write("gate", "rows");
        QVERIFY(JobsClient(rest()).repairRun(runId, {"load", "any"}, {}));
        QTRY_COMPARE_WITH_TIMEOUT(user.face("any").detail, "true", test::patienceMs);
        user.trigger("valuesPanelAction");
        QCOMPARE(user.rows("valuesTable"), QStringList{"rows|3"});
        // Nothing judged it, so it has not passed.
        QTRY_VERIFY(user.text("runStatusLabel").startsWith("Succeeded · 2 of 2 tasks ran"));

        user.click("closeKeptButton");
        QVERIFY(user.waitForGraph("first"));
    }

    void withoutABundleItStartsNoWorkspaceAndListsRunsOnceThereIsOne()
    {
        WindowDriver &user = *m_user;
        QVERIFY(!readWorkspaceOverview({}).isRunning);
        QVERIFY(!QFileInfo::exists(workspaceFolder()));

        // More than the API gives on a page.
        constexpr int runCount = 27;
        QList<qint64> runIds;
        for (int count = 0; count < runCount; ++count)
            runIds.append(submitQuickRun());
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("welcomeRunList").size(), runCount, test::patienceMs);
        user.clickRow("welcomeRunList", 0);
        QVERIFY(user.waitForGraph("same"));
        const qint64 shownId = user.text("clientRunId").toLongLong();
        QVERIFY(runIds.indexOf(shownId) > runCount / 2);
        QCOMPARE(user.face("same").status.word, "Succeeded");

        QVERIFY(rest().post("/api/2.2/jobs/runs/delete", {{"run_id", shownId}}));
        QTRY_VERIFY_WITH_TIMEOUT(user.text("keptBanner").contains("as it was last seen"), test::patienceMs);
        QTRY_COMPARE(user.rows("clientRunList").size(), runCount - 1);
        QCOMPARE(user.face("same").status.word, "Succeeded");
    }

    void aRunThatLosesItsWorkspaceDoesNotStayRunning()
    {
        WindowDriver &user = *m_user;
        user.window.workbench().shown().showClientRun(startGatedRun());
        QTRY_COMPARE_WITH_TIMEOUT(user.face("load").status.word, "Running", test::patienceMs);
        QVERIFY(m_workspace->stop());
        QTRY_VERIFY_WITH_TIMEOUT(user.text("keptBanner").endsWith("The local workspace is not running."),
                                 test::patienceMs);
        QVERIFY(user.face("load").status.word != "Running");
        QVERIFY(!user.find("runProgress")->isVisible());
        QTRY_VERIFY(user.rows("clientRunList").isEmpty());
        QVERIFY(!LocalWorkspace::find());
    }

    void aScenarioShowsItsNotificationsAndIsNoOtherClient()
    {
        WindowDriver &user = *m_user;
        QVERIFY(user.open("checks"));
        user.trigger("runAction");
        QTRY_VERIFY_WITH_TIMEOUT(user.text("runBanner").endsWith("2 notifications recorded, not sent"),
                                 test::patienceMs);
        QCOMPARE(notifications(),
                 (QStringList{"team@example.com|email|on_success|The whole job", "chat|webhook|on_start|first"}));
        QVERIFY(submitQuickRun() != 0);
        QTRY_VERIFY(user.rows("clientRunList").value(0).endsWith("once"));
        QCOMPARE(user.rows("clientRunList").size(), 1);
    }

private:
    RestClient &rest()
    {
        if (!m_workspace)
            m_workspace = std::move(LocalWorkspace::findOrStart().value());
        return m_workspace->rest();
    }

    qint64 startGatedRun()
    {
        const QByteArray code = QByteArray(gatedNotebook).replace("GATE", m_user->gates.path("gate").toUtf8());
        const QJsonObject notebook{{"path", "/Shared/load"},
                                   {"format", "SOURCE"},
                                   {"language", "PYTHON"},
                                   {"content", QString::fromLatin1(code.toBase64())}};
        JobsClient jobs(rest());
        const Result<qint64> runId =
            rest()
                .post("/api/2.0/workspace/import", notebook)
                .and_then([&](const QJsonObject &) { return jobs.createJob(objectOf(gatedJob)); })
                .and_then([&](qint64 jobId) { return jobs.runNow(jobId, {{"day", "monday"}}); });
        if (!runId)
            qWarning() << runId.error().message;
        return runId.value_or(0);
    }

    qint64 submitQuickRun()
    {
        return rest()
            .post("/api/2.2/jobs/runs/submit", objectOf(quickRun))
            .value_or(QJsonObject())["run_id"]
            .toInteger();
    }

    QStringList notifications()
    {
        m_user->window.workbench().selection().select({});
        m_user->trigger("resultPanelAction");
        m_user->find<QTabWidget>("runSummary")->setCurrentWidget(m_user->find("notificationsPanel"));
        return m_user->rows("notificationsTable");
    }

    std::optional<test::TestHome> m_home;
    std::optional<WindowDriver> m_user;
    std::unique_ptr<LocalWorkspace> m_workspace;
};

FLOWBENCH_TEST(ClientRunsTest)
#include "client_runs_test.moc"
