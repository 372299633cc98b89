#include "open_shop.h"
#include "support/test_registry.h"

#include <QtWidgets>

using namespace flowbench;

namespace {

QString placeOf(const QObject *widget)
{
    return widget ? placeOf(widget->parent()) + '/'
                        + (widget->objectName().isEmpty() ? QString::fromUtf8(widget->metaObject()->className())
                                                          : widget->objectName())
                  : QString();
}

} // namespace

/// What can be done with the keyboard, and heard with a screen reader.
class ReachTest : public test::OpenShop {
    Q_OBJECT

    void typeInPalette(const QString &text)
    {
        m_user->press(Qt::Key_K, Qt::ControlModifier);
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClicks(m_user->find("paletteSearch"), text);
    }

    void closePalette(Qt::Key key)
    {
        QTest::keyClick(m_user->find("paletteSearch"), key);
        QTRY_VERIFY(!m_user->window.findChild<QDialog *>("commandPalette"));
        m_user->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window));
    }

    /// Presses Tab until the focus has gone round.
    [[nodiscard]] QStringList faultsOnShow()
    {
        QCoreApplication::processEvents();
        m_user->find("navigatorFilter")->setFocus();
        QSet<const QWidget *> reached;
        while (!reached.contains(QApplication::focusWidget())) {
            const QWidget *here = QApplication::focusWidget();
            reached.insert(here);
            m_user->press(Qt::Key_Tab);
        }
        QStringList faults;
        if (QApplication::focusWidget() != m_user->find("navigatorFilter"))
            faults.append("Tab gets stuck at " + placeOf(QApplication::focusWidget()));
        for (QWidget *widget : m_user->window.findChildren<QWidget *>()) {
            if (!widget->isVisible() || !widget->isEnabled() || !(widget->focusPolicy() & Qt::TabFocus)
                || widget->focusProxy())
                continue;
            const QAccessibleInterface *spoken = QAccessible::queryAccessibleInterface(widget);
            if (spoken->text(QAccessible::Name).isEmpty() && !widget->inherits("QTabBar"))
                faults.append("No name: " + placeOf(widget));
            const auto *button = qobject_cast<QAbstractButton *>(widget);
            if (!reached.contains(widget) && !(button && (button->group() || button->autoExclusive())))
                faults.append("Not reached: " + placeOf(widget));
        }
        return faults;
    }

private slots:
    void thePaletteFindsTasksJobsAndActions()
    {
        typeInPalette("NOTI");
        QCOMPARE(m_user->rows("paletteList"), QStringList{"notice"});
        closePalette(Qt::Key_Return);
        QCOMPARE(m_user->window.workbench().selection().path(), QStringList{"notice"});

        typeInPalette("enabled task");
        closePalette(Qt::Key_Return);
        QCOMPARE(m_user->face("notice").status.word, "Disabled");
        m_user->trigger("undoAction");

        typeInPalette("check");
        QCOMPARE(m_user->rows("paletteList").mid(0, 2), QStringList({"check", "checks"}));
        QTest::keyClick(m_user->find("paletteSearch"), Qt::Key_Down);
        closePalette(Qt::Key_Return);
        QCOMPARE(m_user->scenario().job(), "checks");

        typeInPalette("stop run"); // It is disabled.
        QCOMPARE(m_user->rows("paletteList"), QStringList{"Nothing matches."});
        closePalette(Qt::Key_Escape);
    }

    void tabReachesEveryControlAndEachHasAName()
    {
        ui::Workbench &bench = m_user->window.workbench();
        bench.document().editText("job: orders\nstubs: {ingest: {values: {count: 1}}}\ndisable: [check, audit]\n");
        QStringList faults;
        for (const bool hasRun : {false, true}) {
            if (hasRun) {
                m_user->trigger("runAction");
                QVERIFY(m_user->waitForRunEnd());
            }
            bench.selection().select(hasRun ? QStringList{"regions", "0"} : QStringList{"check"});
            for (const QString &name : QStringList{"inspectorTabs", "detailsTabs", "jobTabs"}) {
                auto *tabs = m_user->find<QTabWidget>(name);
                for (int tab = tabs->count() - 1; tab >= 0; --tab) {
                    tabs->setCurrentIndex(tab);
                    faults += faultsOnShow();
                }
            }
        }
        faults.removeDuplicates();
        for (const QString &fault : std::as_const(faults))
            qWarning("%s", qPrintable(fault));
        QVERIFY(faults.isEmpty());
    }

    void noTwoActionsShareAKey()
    {
        QMultiMap<QString, QString> users;
        for (const QAction *action : m_user->window.findChildren<QAction *>()) {
            for (const QKeySequence &key :
                 action->shortcutContext() == Qt::WindowShortcut ? action->shortcuts() : QList<QKeySequence>())
                users.insert(key.toString(), action->text());
        }
        QVERIFY(users.contains("Ctrl+K"));
        for (const QString &key : users.uniqueKeys())
            QVERIFY2(users.count(key) == 1, qPrintable(key + ": " + users.values(key).join(", ")));
    }
};

FLOWBENCH_TEST(ReachTest)
#include "reach_test.moc"
