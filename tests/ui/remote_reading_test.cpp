#include "core/databricks/remote/statements.h"
#include "core/results/history/history.h"
#include "core/run/client/jobs_client.h"
#include "remote_shop.h"
#include "support/test_registry.h"

#include <QSpinBox>

using namespace flowbench;
using namespace flowbench::ui;

/// Bringing runs and tables from a workspace to this machine.
class RemoteReadingTest : public test::RemoteShop {
    Q_OBJECT

private slots:
    void anAttachedRunIsFollowedAndBecomesAScenario()
    {
        const auto [exitCode, output] =
            test::runFlowbench({"databricks", "bundle", "deploy", "--profile", "test"}, m_user->folder.path());
        QVERIFY2(exitCode == 0, qPrintable(output));
        RestClient rest = m_databricks->rest();
        const QJsonObject listed = rest.get("/api/2.2/jobs/list", {{"name", "[dev tester] <b>Gated</b>"}}).value();
        const QString gate = m_user->gates.path("gate");
        const qint64 runId = JobsClient(rest).runNow(listed["jobs"][0]["job_id"].toInteger(), {{"gate", gate}}).value();

        attach("test", "987654321");
        QTRY_VERIFY_WITH_TIMEOUT(m_user->text("attachDialogBanner").startsWith("Could not attach"), patienceMs);
        m_user->type("attachRunEdit", QString::number(runId));
        m_user->click("attachButton");
        QTRY_COMPARE_WITH_TIMEOUT(m_user->face("wait").status.word, "Running", patienceMs);
        QVERIFY(m_user->text("keptBanner").startsWith("Attached run · [dev tester] <b>Gated</b>"));
        QVERIFY(!m_user->find("stopButton")->isEnabled());
        QVERIFY(!bench().choice().isRemote());
        QVERIFY(m_user->text("remoteStatusLabel").endsWith(m_databricks->url().authority()));
        m_user->gates.write("gate", {});
        QTRY_VERIFY_WITH_TIMEOUT(m_user->text("runStatusLabel").startsWith("Succeeded"), patienceMs);

        // Nothing has judged it, also when it is opened again.
        QTRY_VERIFY_WITH_TIMEOUT(History::open()->findEnded(bench().shown().record()->id).has_value(), patienceMs);
        m_user->click("closeKeptButton");
        m_user->trigger("historyAction");
        m_user->find<QComboBox>("historyScope")->setCurrentText("This bundle");
        QTRY_VERIFY(m_user->rows("historyTable").value(0).contains("|Succeeded|"));
        m_user->clickRow("runList", 0);
        QVERIFY(m_user->waitForGraph("wait"));
        QVERIFY(m_user->text("runStatusLabel").startsWith("Succeeded"));

        choose("test");
        m_user->click("localScenarioButton");
        QVERIFY(bench().shown().isEditable() && !bench().choice().isRemote());
        QCOMPARE(m_user->scenario().job(), "gated");
        QCOMPARE(m_user->scenario().at({"params", "gate"}).text(), gate);
        QVERIFY(bench().openBundle().hasEditsToLose());
    }

    void attachingCanBeCancelled()
    {
        attach("silent", "1");
        QTRY_VERIFY_WITH_TIMEOUT(m_databricks->wasSilentCalled(), patienceMs);
        QCOMPARE(m_user->text("closeButton"), "Cancel");
        m_user->click("closeButton");
        QTRY_VERIFY(!m_user->window.findChild<QDialog *>());
        QVERIFY(bench().shown().isEditable());
    }

    void aMissingTableIsPulled()
    {
        RestClient rest = m_databricks->rest();
        Statements statements(rest, chooseWarehouse(rest, {}).value(), {});
        for (const QString &sql :
             QStringList{"CREATE SCHEMA main.raw", "CREATE TABLE main.raw.sales AS SELECT id FROM range(5)"}) {
            const Result<RowSet> done = statements.query(sql);
            QVERIFY2(done, qPrintable(done ? QString() : done.error().message));
        }
        m_user->folder.write("write.py", "# Databricks notebook source\n"
                                         "dbutils.notebook.exit(spark.table('main.raw.sales').count())\n");
        writeScenario("job: publish\n");
        m_user->click("runButton");
        QTRY_VERIFY(bench().runs().isRunning());
        QVERIFY(m_user->waitForRunEnd());
        QVERIFY(m_user->text("missingLabel").startsWith("main.raw.sales is missing"));

        m_user->click("givePulledButton");
        QCOMPARE(m_user->text("pullTableEdit"), "main.raw.sales");
        chooseProfile("stale");
        m_user->click("pullButton");
        QTRY_VERIFY_WITH_TIMEOUT(m_user->find("offerSignInButton")->isVisible(), patienceMs);
        chooseProfile("test");
        m_user->find<QSpinBox>("pullLimitBox")->setValue(2);
        m_user->click("pullButton");
        const JsonPath place{"given", "tables", "main.raw.sales"};
        QTRY_VERIFY_WITH_TIMEOUT(m_user->scenario().at(place).hasValue(), patienceMs);
        const QString fixture = ".flowbench/pulled/main.raw.sales.jsonl";
        QCOMPARE(m_user->scenario().at(place).text(), "../../" + fixture);
        QCOMPARE(m_user->folder.read(fixture).count("{\"id\":"), 2);
        QVERIFY(bench().shown().plan().problems().isEmpty());
        m_user->trigger("undoAction");
        QCOMPARE(bench().document().text(), "job: publish\n");
    }

private:
    void chooseProfile(const QString &name) const
    {
        auto *box = m_user->find<QComboBox>("profileBox");
        box->setCurrentIndex(box->findData(name));
    }

    void attach(const QString &profile, const QString &run) const
    {
        m_user->trigger("attachAction");
        chooseProfile(profile);
        m_user->type("attachRunEdit", run);
        m_user->click("attachButton");
    }
};

FLOWBENCH_TEST(RemoteReadingTest)
#include "remote_reading_test.moc"
