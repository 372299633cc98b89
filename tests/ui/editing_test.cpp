#include "open_shop.h"
#include "support/test_registry.h"
#include "ui/code/code_view.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTextBlock>

using namespace flowbench;
using namespace flowbench::ui;

class EditingTest : public test::OpenShop {
    Q_OBJECT

private slots:
    void typingIsUndoneInOneStep()
    {
        m_user->clickTask("ingest");
        m_user->type("task_params.ingest.named.rows", "1234");
        QCOMPARE(m_user->face("ingest").badge, "changed");
        QCOMPARE(m_user->text("changeCountLabel"), "1 change");
        m_user->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_user->text("task_params.ingest.named.rows"), "2");
        QCOMPARE(m_user->text("changeCountLabel"), "No changes");
        m_user->click("redoButton");
        QCOMPARE(m_user->text("task_params.ingest.named.rows"), "1234");
        m_user->click("resetAllButton");
        QCOMPARE(m_user->scenario(), Scenario::forJob("orders"));
    }

    void theWinningValueLinksToItsLine()
    {
        m_user->clickTask("ingest");
        QCOMPARE(m_user->text("params.day"), "2026-01-01");
        QVERIFY(m_user->text("params.day.hint").contains("never"));
        m_user->click("params.day.link");
        QTRY_COMPARE(m_user->text("codeFileLabel"), "resources/orders.yml");
        const auto *code = static_cast<CodeView *>(m_user->find("codeView"));
        QTRY_COMPARE(code->markedLine(), 6);
        QTRY_VERIFY(!code->document()->firstBlock().layout()->formats().isEmpty());

        m_user->clickTask("regions");
        QTRY_COMPARE(m_user->text("codeFileLabel"), "src/region.py");
    }

    void argumentsAreEditedAsAList()
    {
        m_user->clickTask("audit");
        m_user->type("task_params.audit.1", "lax");
        m_user->type("task_params.audit.add", "--dry\r");
        m_user->click("task_params.audit.0.remove");
        QCOMPARE(m_user->written({"task_params", "audit"}), "[lax, \"--dry\"]");
    }

    void mistakesShowAtTheFieldAndStopTheRun()
    {
        m_user->clickTask("regions");
        m_user->type("inputs", "[1, ");
        QVERIFY(m_user->text("inputs.problems").contains("must be a list"));
        m_user->click("inputs.reset");
        QCOMPARE(m_user->text("inputs.problems"), "");

        m_user->click("runButton");
        QTRY_COMPARE(QApplication::focusWidget(), m_user->find("trigger.file_arrival.location"));
        QVERIFY(!m_user->window.workbench().runs().isRunning());
        QCOMPARE(m_user->rows("problemsTable").filter("Error|").size(), 1);
        m_user->click("trigger.file_arrival.location.example");
        QCOMPARE(m_user->written({"trigger", "file_arrival.location"}), "/Volumes/main/raw/landing/");
        QCOMPARE(m_user->rows("problemsTable").filter("Error|"), QStringList());
    }

    void theTextAndTheFormsStayInStep()
    {
        m_user->clickTask("audit");
        m_user->click("enabled");
        m_user->trigger("scenarioEditorAction");
        QVERIFY(m_user->text("scenarioText").contains("audit"));

        auto *editor = m_user->find<QPlainTextEdit>("scenarioText");
        editor->moveCursor(QTextCursor::End);
        QTest::keyClicks(editor, "params: {day: typed");
        QVERIFY(m_user->find("scenarioFaultBanner")->isVisible());
        QTest::keyClicks(editor, "}");
        QVERIFY(!m_user->find("scenarioFaultBanner")->isVisible());
        m_user->showForm("jobForm");
        QCOMPARE(m_user->text("params.day"), "typed");
    }

    void theTargetBoxReloadsTheBundle()
    {
        QCOMPARE(m_user->text("variables.team"), "sales");
        QTest::keyClick(m_user->find<QComboBox>("targetBox"), Qt::Key_Down);
        QCOMPARE(m_user->scenario().target(), "prod");
        QTRY_COMPARE(m_user->text("variables.team"), "finance");
    }

    void unsavedEditsAreNotLostUnasked()
    {
        m_user->type("params.day", "edited");
        m_user->answerWith(QMessageBox::Cancel);
        m_user->clickRow("jobList", 0);
        QCOMPARE(m_user->scenario().job(), "orders");
        QCOMPARE(m_user->find<QAbstractItemView>("jobList")->currentIndex().data(), "orders");
        m_user->answerWith(QMessageBox::Cancel);
        QVERIFY(!m_user->window.close());

        m_user->answerWith(QMessageBox::Discard);
        m_user->clickRow("jobList", 0);
        QCOMPARE(m_user->scenario(), Scenario::forJob("checks"));
        QCOMPARE(m_user->asked, 3);
    }

    void controlsHaveNamesAndLabelsArePlain()
    {
        m_user->clickTask("regions");
        for (const QWidget *widget : m_user->window.findChildren<QWidget *>()) {
            const QWidget *parent = widget->parentWidget();
            const bool isQts = widget->objectName().startsWith("qt_") || parent->inherits("QLineEdit")
                               || parent->inherits("QTabBar") || parent->inherits("QAbstractItemView")
                               || parent->inherits("QComboBoxPrivateContainer");
            const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QLineEdit")
                                   || widget->inherits("QAbstractScrollArea") || widget->inherits("QComboBox");
            if (isControl && !isQts) {
                QVERIFY2(!widget->objectName().isEmpty() && !widget->accessibleName().isEmpty(),
                         widget->metaObject()->className());
            }
            if (const auto *label = qobject_cast<const QLabel *>(widget); label && !label->text().isEmpty())
                QCOMPARE(label->textFormat(), Qt::PlainText);
        }
    }

    void theThemeCanBeForced()
    {
        m_user->trigger("darkThemeAction");
        QVERIFY(isDarkTheme());
        QCOMPARE(Settings().theme(), Theme::Dark);
        QTRY_COMPARE(m_user->find("changeCountLabel")->palette().color(QPalette::WindowText), toneColor(Tone::Muted));
        m_user->trigger("systemThemeAction");
        QVERIFY(!isDarkTheme());
    }
};

FLOWBENCH_TEST(EditingTest)
#include "editing_test.moc"
