#include "core/common/base/files.h"
#include "support/test_home.h"
#include "support/test_registry.h"
#include "ui/state/drafts.h"
#include "window_driver.h"

#include <QDockWidget>

using namespace flowbench;
using test::WindowDriver;

class RecoveryTest : public QObject {
    Q_OBJECT

    /// Another window edits the scenario's name, and keeps running.
    [[nodiscard]] QString editInAnotherWindow(const QString &path)
    {
        m_other.start(FLOWBENCH_BIN_DIR "/scripted_window", {"edit", path});
        QByteArray said;
        const QDir drafts(m_home->path("drafts"));
        const auto isKept = [&] {
            return (said += m_other.readAll()).contains("edited ") && !drafts.entryList({"*.json"}).isEmpty();
        };
        return QTest::qWaitFor([&] { return drafts.refresh(), isKept(); }, 60'000)
                   ? QString::fromUtf8(said.split(' ').last().trimmed())
                   : QString();
    }

    void killTheOther()
    {
        m_other.kill();
        m_other.waitForFinished();
    }

    std::optional<test::TestHome> m_home;
    QProcess m_other;

private slots:
    void init() { m_home.emplace(); }
    void cleanup()
    {
        killTheOther();
        m_home.reset();
    }

    void editsOutliveAKilledWindow_data()
    {
        QTest::addColumn<QString>("opened");
        QTest::addColumn<bool>("isDeleted");
        QTest::newRow("a scenario file") << "s.flowbench.yml" << false;
        QTest::newRow("whose file is gone") << "s.flowbench.yml" << true;
        QTest::newRow("a new scenario") << "databricks.yml" << false;
    }

    void editsOutliveAKilledWindow()
    {
        QFETCH(QString, opened);
        QFETCH(bool, isDeleted);
        const test::TempFolder bundle(test::shopFiles());
        const QByteArray saved = "job: checks # mine\n";
        bundle.write("s.flowbench.yml", saved);
        const QString name = editInAnotherWindow(bundle.path(opened));
        QVERIFY(!name.isEmpty());
        QVERIFY(ui::lostDrafts().isEmpty()); // Its window is still there.
        killTheOther();
        if (isDeleted)
            QFile::remove(bundle.path(opened));
        {
            WindowDriver user;
            QTRY_VERIFY(user.find("recoveryBar")->isVisible());
            user.click("restoreDraftButton");
            QTRY_COMPARE_WITH_TIMEOUT(user.scenario().name(), name, 30'000);
            const ui::ScenarioDocument &document = user.window.workbench().document();
            QCOMPARE(document.scenario().job(), "checks");
            QVERIFY(document.isModified());
            QCOMPARE(document.text().contains("# mine"), opened == "s.flowbench.yml");
            QCOMPARE(document.path().isEmpty(), isDeleted || opened == "databricks.yml");
            QVERIFY(!user.find("recoveryBar")->isVisible());
            QVERIFY(isDeleted || bundle.read("s.flowbench.yml") == saved);
        }
        QVERIFY(ui::lostDrafts().isEmpty());
    }

    void whatTheFirstReleaseStoredIsRestored()
    {
        const test::TempFolder stored;
        QCOMPARE(QProcess::execute(
                     "tar", {"-xzf", FLOWBENCH_SOURCE_DIR "/tests/data/release-0.1.0.tar.gz", "-C", stored.path()}),
                 0);
        const QString draft = "drafts/" + QDir(stored.path("home/drafts")).entryList({"*.json"}).first();
        // Both name the bundle by the place that it had then.
        for (const QString &file : {draft, QString("window.ini")})
            QVERIFY(writeFile(m_home->path(file),
                              stored.read("home/" + file).replace("/tmp/release", stored.path().toUtf8())));
        QCOMPARE(ui::Settings().recentBundles(), QStringList{stored.path("bundle")});

        WindowDriver user;
        QTRY_VERIFY(user.find("recoveryBar")->isVisible());
        user.click("restoreDraftButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.written({"disable"}), "[publish]", 30'000);
        QCOMPARE(user.scenario().name(), "A day");
    }

    void aDraftStaysUntilItIsDiscarded()
    {
        const test::TempFolder bundle(test::shopFiles());
        QVERIFY(!editInAnotherWindow(bundle.path()).isEmpty());
        killTheOther();
        for (const bool discards : {false, true}) {
            QCOMPARE(ui::lostDrafts().size(), 1);
            WindowDriver user;
            QTRY_VERIFY(user.find("recoveryBar")->isVisible());
            if (discards)
                user.click("discardDraftButton");
        }
        QVERIFY(ui::lostDrafts().isEmpty());
    }

    void theLayoutIsRemembered()
    {
        constexpr int width = 333;
        {
            WindowDriver user;
            QVERIFY(user.open());
            user.find("inspectorDock")->hide();
            auto *navigator = user.find<QDockWidget>("navigatorDock");
            user.window.addDockWidget(Qt::RightDockWidgetArea, navigator);
            user.window.resizeDocks({navigator}, {width}, Qt::Horizontal);
            QTRY_COMPARE(navigator->width(), width);
            QVERIFY(user.window.close());
        }
        WindowDriver user;
        QVERIFY(user.open());
        QVERIFY(!user.find("inspectorDock")->isVisible());
        QCOMPARE(user.window.dockWidgetArea(user.find<QDockWidget>("navigatorDock")), Qt::RightDockWidgetArea);
        QCOMPARE(user.find("navigatorDock")->width(), width);
    }
};

FLOWBENCH_TEST(RecoveryTest)
#include "core/common/base/files.h"
#include "recovery_test.moc"
#include "ui/state/settings.h"
