#include "support/temp_folder.h"
#include "support/test_registry.h"
#include "ui/state/run_parts.h"
#include "ui/state/scenario_document.h"

#include <QTest>

using namespace flowbench;
using namespace flowbench::ui;

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_document.open(*parseScenario(m_text, "a.flowbench.yml"), m_folder.path("a.flowbench.yml")); }

    void typingInOneFieldIsOneStep()
    {
        for (const char *typed : {"1", "12", "123"})
            typeDay(typed);
        QCOMPARE(m_document.history().count(), 1);
        m_document.finishStep();
        typeDay("1234");
        QCOMPARE(m_document.history().count(), 2);

        m_document.history().setIndex(0);
        QCOMPARE(m_document.text(), m_text);
        QVERIFY(!m_document.isModified());
    }

    void typingThatCancelsOutLeavesNoStep()
    {
        typeDay("mondays");
        typeDay("monday");
        QCOMPARE(m_document.history().count(), 0);
        QVERIFY(!m_document.isModified());
    }

    void savingKeepsComments()
    {
        typeDay("friday");
        QVERIFY(m_document.saveAs(m_folder.path("new/b.flowbench.yml")));
        QVERIFY(!m_document.isModified());
        QVERIFY(m_folder.read("new/b.flowbench.yml").contains("job: orders # the main one"));
        QCOMPARE(readScenario(m_document.path())->scenario.at({"params", "day"}).text(), "friday");
    }

    void savingElsewhereKeepsPathsPointingAtTheSameFiles()
    {
        m_folder.write("c.flowbench.yml", "job: j\ngiven:\n  tables: {a.b.c: data/c.csv} # seed\n");
        m_document.open(*readScenario(m_folder.path("c.flowbench.yml")), m_folder.path("c.flowbench.yml"));
        typeDay("friday");
        QVERIFY(m_document.saveAs(m_folder.path("deep/c.flowbench.yml")));
        m_document.history().undo();
        for (const QByteArray &text : {m_folder.read("deep/c.flowbench.yml"), m_document.text()})
            QVERIFY2(text.contains("../data/c.csv") && text.contains("# seed"), text.constData());
    }

    void textThatIsNoScenarioIsNotSaved()
    {
        m_folder.write("a.flowbench.yml", m_text);
        m_document.editText("job: [");
        QVERIFY(m_document.fault());
        QCOMPARE(m_document.scenario().job(), "orders");
        QVERIFY(!m_document.saveAs(m_document.path()));
        QVERIFY(m_document.isModified());
        QCOMPARE(m_folder.read("a.flowbench.yml"), m_text);

        m_document.history().undo();
        QVERIFY(!m_document.fault());
    }

    void firstFailureIsTheEarliestAndInnermost()
    {
        RunRecord run;
        run.tasks["a"] = {.state = State::Failed, .startedMs = 10, .durationMs = 90};
        run.tasks["b"] = {.state = State::UpstreamFailed};
        run.tasks["loop"] = {.state = State::Failed, .startedMs = 20, .durationMs = 30};
        run.tasks["loop"].iterations = {{.state = State::Success}, {.state = State::TimedOut}};
        QCOMPARE(pathToFirstFailure(partsOf(run)), QStringList({"loop", "1"}));
        QCOMPARE(partAt(&run.tasks["loop"], {"1", "gone"})->state, State::TimedOut);
    }

private:
    void typeDay(const char *text)
    {
        m_document.edit(
            "Change",
            [text](Scenario &scenario) {
                scenario.set({"params", "day"}, yaml::Node::scalar(QString::fromUtf8(text)));
            },
            "day");
    }

    const QByteArray m_text = "job: orders # the main one\nparams:\n  day: monday\n";
    test::TempFolder m_folder;
    ScenarioDocument m_document;
};

FLOWBENCH_TEST(DocumentTest)
#include "document_test.moc"
