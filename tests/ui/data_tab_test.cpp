#include "support/test_registry.h"
#include "ui/results/rows_model.h"
#include "window_driver.h"

#include <QClipboard>
#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTableView>
#include <QTreeWidget>

using namespace flowbench;
using namespace flowbench::ui;
using test::patienceMs;
using test::WindowDriver;

namespace {

QByteArray sqlNotebook(const QByteArrayList &statements)
{
    return "# Databricks notebook source\nspark.sql('" + statements.join("')\nspark.sql('") + "')\n";
}

QByteArray netCode(const QByteArray &formula)
{
    return sqlNotebook({"create or replace table net as select id, " + formula + " net, now() at from sales"});
}

} // namespace

/// From a real run's rows to the faults in them.
class DataTabTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_home.emplace(); }
    void cleanupTestCase() { m_home.reset(); }

    void init()
    {
        m_user.emplace(QMap<QString, QByteArray>{
            {"databricks.yml", "{bundle: {name: b}, resources: {jobs: {shop: {tasks: ["
                               "{task_key: net, notebook_task: {notebook_path: net.py}}, {task_key: then, "
                               "depends_on: [{task_key: net}], notebook_task: {notebook_path: then.py}}]}}}}"},
            {"net.py", netCode("amount - discount")},
            {"then.py", sqlNotebook({"select 1"})},
            {"tests/sales.csv", "id,amount,discount\n1,10,1\n2,20,2\n3,30,3\n"},
            {"tests/day.flowbench.yml", "job: shop\ngiven: {tables: {main.default.sales: sales.csv}}\n"}});
        QVERIFY(m_user->openScenario("tests/day.flowbench.yml"));
    }

    void cleanup() { m_user.reset(); }

    void aNullTypedIntoAFixtureBecomesAFindingThatCanBeDismissed()
    {
        WindowDriver &user = *m_user;
        pick("sales.csv");
        QTRY_VERIFY(user.find("fixtureGrid")->isVisible());
        QAbstractItemModel *grid = user.find<QTableView>("fixtureGrid")->model();
        QVERIFY(grid->setData(grid->index(1, 2), ""));
        QCOMPARE(user.folder.read("tests/sales.csv"), "id,amount,discount\n1,10,1\n2,20,\n3,30,3\n");
        user.trigger("graphPanelAction");
        QVERIFY(user.run());

        QCOMPARE(user.face("net").badge, "1 finding");
        user.clickTask("net");
        user.click("findingRowsButton");
        QVERIFY2(user.rows("rowsTable").value(0).contains("NULL"), qPrintable(user.rows("rowsTable").join('\n')));
        user.trigger("graphPanelAction");
        answerWithText("No discount is known yet.");
        user.click("dismissFindingButton");
        QCOMPARE(user.written({"dismiss", "0", "column"}), "net");
        QTRY_VERIFY(!user.find("findingBanner")->isVisible());
        QCOMPARE(user.face("net").badge, "");
    }

    void aTasksChangesAreShown()
    {
        WindowDriver &user = *m_user;
        user.folder.write("then.py",
                          sqlNotebook({"update sales set amount = 21 where id = 2", "delete from sales where id = 3",
                                       "insert into sales values (4, 40, 4), (5, 50, 5)"}));
        QVERIFY(user.run());
        pick("main.default.sales");
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("rowsTable").size(), 4, patienceMs);
        user.click("changesButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.text("dataAbout"), "main.default.sales: 2 inserted, 1 updated, 1 deleted",
                                  patienceMs);
        QCOMPARE(user.rows("rowsTable").size(), 5);
    }

    void aMillionRowsArePagedSortedAndProfiled()
    {
        WindowDriver &user = *m_user;
        user.folder.write("then.py",
                          sqlNotebook({"create table many as select id, nullif(id % 4, 0) part from range(1000000)"}));
        QVERIFY(user.run());
        pick("main.default.many");
        auto *table = user.find("dataTab")->findChild<QTableView *>("rowsTable");
        const auto *model = static_cast<RowsModel *>(table->model());
        QTRY_COMPARE_WITH_TIMEOUT(model->rowCount(), 1'000'000, patienceMs);
        QTRY_COMPARE_WITH_TIMEOUT(model->profiles().size(), 2, patienceMs);
        QCOMPARE(model->profiles()[1].nulls, 250'000);
        QCOMPARE(model->profiles()[1].distinct, 3);
        table->sortByColumn(0, Qt::DescendingOrder);
        QTRY_COMPARE_WITH_TIMEOUT(model->index(0, 0).data().toString(), "999999", patienceMs);
        table->scrollToBottom();
        QTRY_COMPARE_WITH_TIMEOUT(model->index(999'998, 0).data().toString(), "1", patienceMs);
    }

    void theDataOfARunThatGoesOnCanBeQueried()
    {
        WindowDriver &user = *m_user;
        user.folder.write("then.py", "# Databricks notebook source\nimport time; time.sleep(600)");
        user.trigger("runAction");
        QVERIFY(user.waitForState("then", "Running"));
        user.clickTask("then");
        user.trigger("dataTabAction");
        QTRY_VERIFY(!user.find<QTreeWidget>("dataTree")->findItems("main.default.net", Qt::MatchRecursive).isEmpty());
        auto *editor = user.find<QPlainTextEdit>("consoleEdit");
        editor->setPlainText("select sum(net) from net");
        QTest::keyClick(editor, Qt::Key_Return, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("rowsTable"), QStringList{"54"}, patienceMs);
        editor->clear();
        QTest::keyClick(editor, Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(editor->toPlainText(), "select sum(net) from net");
        user.trigger("stopAction");
        QVERIFY(user.waitForRunEnd());
    }

    void checksTakeOneClickAndNewRowsCanBeAccepted()
    {
        WindowDriver &user = *m_user;
        QVERIFY(user.run());
        pick("main.default.net");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("expectUniqueButton")->isVisible(), patienceMs);
        for (const QString &check : QStringList{"Unique", "NotNull", "TableRows"})
            user.click("expect" + check + "Button");
        const JsonPath checks{"expect", "tables", "main.default.net"};
        QTRY_COMPARE_WITH_TIMEOUT(user.written(checks),
                                  "{unique: [[id]], not_null: [id, net, at], rows: expected/day/net.csv}", patienceMs);
        user.click("expectIdempotentButton");
        QTRY_COMPARE(user.written({"idempotent"}), "{except: [main.default.net.at]}");
        user.trigger("graphPanelAction");
        QVERIFY(user.run());
        QVERIFY2(user.text("runStatusLabel").startsWith("Passed"), qPrintable(user.text("runStatusLabel")));

        user.folder.write("net.py", netCode("least(amount - discount, 20)"));
        QVERIFY(user.run());
        QCOMPARE(user.face("net").status.word, "Not as expected");
        user.window.workbench().selection().select({});
        QCOMPARE(user.rows("rowsTable").size(), 2);
        user.click("acceptValueButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.folder.read("tests/expected/day/net.csv"), "id,net\n1,9\n2,18\n3,20\n",
                                  patienceMs);
    }

    void aTrialOpensAsARunAndSavesAsAScenario()
    {
        WindowDriver &user = *m_user;
        user.click("exploreButton");
        QTRY_VERIFY_WITH_TIMEOUT(user.rows("trialsTable").value(0).startsWith("Suspect|"), patienceMs);
        user.click("saveTrialButton");
        QCOMPARE(QDir(user.folder.path("tests")).entryList({"*.flowbench.yml"}).size(), 2);
        user.click("openTrialButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.face("net").badge, "1 finding", patienceMs);
    }

    void aBranchIsComparedAndCopiedAsMarkdown()
    {
        WindowDriver &user = *m_user;
        for (const QString &command : QStringList{"init -q -b main", "add .", "commit -q -m First"}) {
            const QStringList options{
                "-C", user.folder.path(), "-c", "user.name=tester", "-c", "user.email=tester@example.com"};
            QCOMPARE(QProcess::execute("git", options + command.split(' ')), 0);
        }
        user.folder.write("net.py", netCode("least(amount - discount, 20)"));
        answerWithText("main");
        user.trigger("compareBranchAction");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("copyMarkdownButton")->isVisible(), patienceMs);
        user.click("copyMarkdownButton");
        const QString markdown = QGuiApplication::clipboard()->text();
        QVERIFY2(markdown.contains("**27**") && markdown.contains("main.default.net.at"), qPrintable(markdown));
    }

private:
    void pick(const QString &title)
    {
        m_user->trigger("dataTabAction");
        auto *tree = m_user->find<QTreeWidget>("dataTree");
        QTRY_VERIFY(!tree->findItems(title, Qt::MatchRecursive).isEmpty());
        tree->setCurrentItem(tree->findItems(title, Qt::MatchRecursive).first());
    }

    void answerWithText(const QString &text)
    {
        m_user->onNextDialog([text](QWidget *dialog) {
            qobject_cast<QInputDialog *>(dialog)->setTextValue(text);
            qobject_cast<QInputDialog *>(dialog)->accept();
        });
    }

    std::optional<test::TestHome> m_home;
    std::optional<WindowDriver> m_user;
};

FLOWBENCH_TEST(DataTabTest)
#include "data_tab_test.moc"
