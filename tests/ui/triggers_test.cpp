#include "core/run/client/jobs_client.h"
#include "core/run/client/local_workspace.h"
#include "support/test_registry.h"
#include "ui/triggers/trigger_timeline.h"
#include "window_driver.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

using namespace flowbench;
using namespace flowbench::ui;
using test::WindowDriver;

namespace {

constexpr qint64 minuteMs = 60'000;

constexpr auto triggersConfig = R"(bundle: {name: b}
resources:
  jobs:
    manual:
      tasks: &tasks [{task_key: same, condition_task: {op: EQUAL_TO, left: a, right: a}}]
    morning:
      schedule: {quartz_cron_expression: "0 30 6 * * ?", timezone_id: Asia/Tokyo, pause_status: PAUSED}
      queue: {enabled: false}
      tasks: *tasks
    hourly:
      trigger: {periodic: {interval: 1, unit: HOURS}}
      tasks: *tasks
    files:
      trigger: {file_arrival: {url: "/Volumes/main/raw/<b>in/", wait_after_last_change_seconds: 120}}
      tasks: *tasks
    tables:
      trigger: {table_update: {table_names: [main.s.a, main.s.b], condition: ALL_UPDATED}}
      tasks: *tasks
)";

constexpr auto deployedJob = R"({"name": "every hour", "trigger": {"periodic": {"interval": 1, "unit": "HOURS"}},
    "tasks": [{"task_key": "same", "condition_task": {"op": "EQUAL_TO", "left": "a", "right": "a"}}]})";

} // namespace

class TriggersTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_home.emplace(); }
    void cleanupTestCase() { m_home.reset(); }
    void init() { m_user.emplace(QMap<QString, QByteArray>{{"databricks.yml", triggersConfig}}); }
    void cleanup() { m_user.reset(); }

    void aJobWithoutATriggerSaysSo()
    {
        preview("manual");
        QVERIFY(m_user->find("triggerPreview")
                    ->findChild<QLabel *>("hintLabel", Qt::FindDirectChildrenOnly)
                    ->text()
                    .startsWith("This job has no schedule or trigger"));
        QVERIFY(!timeline().isVisible());
    }

    void aScheduleShowsItsNextRunsInItsOwnZone()
    {
        preview("morning");
        QVERIFY(m_user->text("triggerBanner").startsWith("Paused · Schedule · 0 30 6 * * ? · Asia/Tokyo"));
        QTRY_COMPARE_WITH_TIMEOUT(runs().size(), 10, test::patienceMs);
        QCOMPARE(runs().filter(QRegularExpression("^Starts.* 06:30:00.* 06:30:00.* 06:35:00")).size(), 10);
        QVERIFY(m_user->text("triggerTally").endsWith("Asia/Tokyo"));

        m_user->type("runDurationEdit", "25h");
        QTRY_VERIFY_WITH_TIMEOUT(m_user->text("triggerTally").startsWith("Started at once: 5 · queued: 0 · skipped: 5"),
                                 test::patienceMs);
        QVERIFY(runs()[1].startsWith("Skipped|"));
    }

    void longRunsQueueAndABadDurationIsExplained()
    {
        preview("hourly");
        m_user->type("runDurationEdit", "90m");
        QTRY_VERIFY(m_user->text("triggerTally").startsWith("Started at once: 1 · queued: 9 · skipped: 0"));
        m_user->type("runDurationEdit", "soon");
        QTRY_VERIFY(runs().isEmpty());
        QVERIFY(m_user->find("previewedRunsPanel")->findChild<QLabel *>("hintLabel")->text().contains("90s, 5m or 2h"));
    }

    void theMousePlacesMovesAndRemovesChanges()
    {
        preview("files");
        QVERIFY(m_user->text("triggerBanner").startsWith("File arrival · /Volumes/main/raw/<b>in/"));
        const auto at = [this](int minutes) { return timeline().pointAt(minutes * minuteMs, 0); };
        QTest::mouseClick(&timeline(), Qt::LeftButton, {}, at(10));
        QTest::mouseClick(&timeline(), Qt::LeftButton, {}, at(30));
        QTRY_COMPARE(runs(), (QStringList{"Starts|12 min|12 min|17 min|1", "Starts|32 min|32 min|37 min|1"}));

        // Within the quiet period, the two files fire one run.
        QTest::mousePress(&timeline(), Qt::LeftButton, {}, at(30));
        QTest::mouseMove(&timeline(), at(11));
        QTest::mouseRelease(&timeline(), Qt::LeftButton, {}, at(11));
        QTRY_COMPARE(runs(), QStringList{"Starts|13 min|13 min|18 min|2"});

        QTest::mouseClick(&timeline(), Qt::RightButton, {}, at(10));
        QTRY_COMPARE(runs(), QStringList{"Starts|13 min|13 min|18 min|1"});
        m_user->click("removeChangeButton");
        QTRY_VERIFY(runs().isEmpty());
    }

    void theKeysDoTheSame()
    {
        WindowDriver &user = *m_user;
        preview("tables");
        user.press(Qt::Key_Space);
        user.press(Qt::Key_Space);
        QTRY_VERIFY(user.text("triggerTally").endsWith("2 changes still waiting at the end"));

        user.press(Qt::Key_Down);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_Left);
        QCOMPARE(timeline().accessibleDescription(), "main.s.b changes at 2 min 50 s");
        QTRY_COMPARE(runs(), QStringList{"Starts|2 min 50 s|2 min 50 s|7 min 50 s|2"});

        user.press(Qt::Key_Left, Qt::ControlModifier);
        QCOMPARE(timeline().accessibleDescription(), "main.s.a changes at 1 min");
        user.press(Qt::Key_Delete);
        QTRY_VERIFY(user.text("triggerTally").endsWith("1 change still waiting at the end"));
        QVERIFY(runs().isEmpty());
    }

    void ticksStayOnTheHourWhenTheClocksChange()
    {
        const QTimeZone berlin = zoneNamed("Europe/Berlin");
        const qint64 from = QDateTime({2026, 3, 29}, {0, 30}, berlin).toMSecsSinceEpoch();
        QStringList ticks;
        for (const auto &[timeMs, label] : TimeScale{from, 180 * minuteMs, berlin}.ticks(3))
            ticks.append(QString("%1 after %2").arg(label).arg((timeMs - from) / minuteMs));
        QCOMPARE(ticks, (QStringList{"01:00 after 30", "03:00 after 90", "04:00 after 150"}));
        QCOMPARE(zoneNamed("GMT-3:30").offsetFromUtc(QDateTime::currentDateTime()), -210 * 60);
    }

    void theSwitchMakesADeployedJobFire()
    {
        WindowDriver &user = *m_user;
        preview("manual");
        const auto workspace = LocalWorkspace::findOrStart();
        QVERIFY(workspace);
        RestClient &rest = (*workspace)->rest();
        QVERIFY(JobsClient(rest).createJob(parseJson(deployedJob)->toObject()));
        QTRY_VERIFY(user.text("fireTriggersLabel").startsWith("Off"));

        user.click("fireTriggersBox");
        QTRY_VERIFY(user.text("fireTriggersLabel").startsWith("On"));
        QCOMPARE(user.text("triggersOnLabel"), "Triggers on");
        QVERIFY(rest.post("/api/flowbench/1/triggers/advance", {{"seconds", 3601}}));
        QTRY_VERIFY(user.rows("clientRunList").value(0).endsWith("every hour"));

        user.trigger("fireTriggersAction");
        QTRY_VERIFY(user.text("fireTriggersLabel").startsWith("Off"));
        QCOMPARE(rest.get("/api/flowbench/1/triggers")->value("enabled"), QJsonValue(false));

        // Another client may switch them too.
        QVERIFY(rest.post("/api/flowbench/1/triggers/set", {{"enabled", true}}));
        QTRY_VERIFY(user.find<QCheckBox>("fireTriggersBox")->isChecked());
    }

private:
    void preview(const QString &job)
    {
        QVERIFY(m_user->open(job));
        m_user->trigger("triggersAction");
        QCoreApplication::processEvents();
    }

    [[nodiscard]] TriggerTimeline &timeline() const { return *m_user->find<TriggerTimeline>("triggerTimeline"); }
    [[nodiscard]] QStringList runs() const { return m_user->rows("previewedRunsTable"); }

    std::optional<test::TestHome> m_home;
    std::optional<WindowDriver> m_user;
};

FLOWBENCH_TEST(TriggersTest)
#include "triggers_test.moc"
