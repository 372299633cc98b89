#include "support/test_registry.h"
#include "ui/code/code_view.h"
#include "window_driver.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QTextBlock>

using namespace flowbench;
using namespace flowbench::ui;
using test::WindowDriver;

namespace {

QByteArray jobOf(const QByteArray &notebook)
{
    return "{bundle: {name: b}, resources: {jobs: {j: {tasks: [{task_key: t, disable_auto_optimization: true, "
           "notebook_task: {notebook_path: "
           + notebook + "}}]}}}}";
}

/// Clicks the number of the line that holds `text`.
void stopAt(WindowDriver &user, const QString &text)
{
    user.clickTask("t");
    user.trigger("codePanelAction");
    QTRY_VERIFY(user.text("codeView").contains(text));
    auto *view = user.find("codePanel")->findChild<QPlainTextEdit *>("codeView");
    QTest::mouseClick(view->findChild<QWidget *>("gutter"), Qt::LeftButton, {},
                      {8, view->cursorRect(view->document()->find(text)).center().y()});
}

QString stoppedLine(WindowDriver &user)
{
    const auto *view = static_cast<CodeView *>(user.find("codePanel")->findChild<QPlainTextEdit *>("codeView"));
    return view->document()->findBlockByNumber(view->markedLine() - 1).text().trimmed();
}

} // namespace

/// These stop real tasks, through debugpy.
class DebuggingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_home.emplace(); }
    void cleanupTestCase() { m_home.reset(); }

    void aClickedLineStopsTheTaskWhereItCanBeLookedAt()
    {
        WindowDriver user({{"databricks.yml", jobOf("t.py")},
                           {"t.py", "# Databricks notebook source\n"
                                    "def scaled(n):\n    return n * 10\nframe = spark.range(300).selectExpr('id', "
                                    "'repeat(\"ü\", 400) long')\nsize = scaled(2)\ndbutils.notebook.exit(size)\n"}});
        QVERIFY(user.open("j"));
        stopAt(user, "size = scaled");
        user.click("runButton");
        QTRY_COMPARE_WITH_TIMEOUT(stoppedLine(user), "size = scaled(2)", test::patienceMs);
        QCOMPARE(user.face("t").status.word, "Paused");
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("variablesTree").filter("frame|DataFrame|").size(), 1, test::patienceMs);

        user.clickRow("variablesTree", 0);
        user.click("showRowsButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("rowsTable").size(), 300, test::patienceMs);

        user.click("stepInButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("variablesTree"), QStringList{"n|int|2"}, test::patienceMs);
        QCOMPARE(user.find<QComboBox>("stackBox")->count(), 2);
        user.type("expressionEdit", "n = 4");
        user.press(Qt::Key_Return);
        QTRY_COMPARE(user.rows("variablesTree"), QStringList{"n|int|4"});
        user.type("expressionEdit", "missing");
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.text("answerLabel").startsWith("NameError"));

        user.press(Qt::Key_F8);
        QVERIFY(user.waitForRunEnd());
        QCOMPARE(user.window.workbench().shown().selectedRecord()->output, "40");
    }

    void aModuleIsFoundByItsNameAndStopsToo()
    {
        WindowDriver user({{"databricks.yml", jobOf("t.py")},
                           {"t.py", "# Databricks notebook source\nimport kit.tools\n"},
                           {"kit/tools.py", "loaded = True\n"}});
        QVERIFY(user.open("j"));
        user.clickTask("t");
        user.trigger("codePanelAction");
        QTRY_VERIFY(user.find("fileFinder")->isVisible());
        user.type("fileFinder", "TOOL");
        QAbstractItemView *matches = user.find<QLineEdit>("fileFinder")->completer()->popup();
        QTRY_VERIFY(matches->isVisible());
        QTest::keyClick(matches, Qt::Key_Down);
        QTest::keyClick(matches, Qt::Key_Return);
        QTRY_COMPARE(user.text("codeFileLabel"), "kit/tools.py");
        user.trigger("toggleBreakpointAction");
        user.click("runButton");
        QTRY_COMPARE_WITH_TIMEOUT(stoppedLine(user), "loaded = True", test::patienceMs);
        user.click("continueButton");
        QVERIFY(user.waitForState("t", "Succeeded"));
    }

    void aJupyterNotebookStopsAtAClickAndOnAnUncaughtError()
    {
        WindowDriver user(
            {{"databricks.yml", jobOf("t.ipynb")}, {"t.ipynb", R"({"nbformat": 4, "metadata": {}, "cells": [
{"cell_type": "markdown", "source": ["Title\n"]},
{"cell_type": "code", "source": ["\n", "parts = 0\n", "print(parts)\n", "1 / parts"]}]})"}});
        QVERIFY(user.open("j"));
        stopAt(user, "parts = 0");
        user.trigger("stopOnErrorsAction");
        user.click("runButton");
        QTRY_COMPARE_WITH_TIMEOUT(stoppedLine(user), "parts = 0", test::patienceMs);
        user.click("nextButton");
        QTRY_COMPARE_WITH_TIMEOUT(stoppedLine(user), "print(parts)", test::patienceMs);
        user.click("continueButton");
        QTRY_COMPARE_WITH_TIMEOUT(stoppedLine(user), "1 / parts", test::patienceMs);
        QVERIFY(user.text("answerLabel").startsWith("ZeroDivisionError"));

        user.click("stopButton");
        QVERIFY(user.waitForRunEnd());
        QTRY_VERIFY(!user.window.workbench().debugger().stop());
        QVERIFY(!user.find("debugPane")->isVisible());
    }

private:
    std::optional<test::TestHome> m_home;
};

FLOWBENCH_TEST(DebuggingTest)
#include "debugging_test.moc"
