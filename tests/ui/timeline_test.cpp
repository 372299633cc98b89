#include "open_shop.h"
#include "support/test_registry.h"
#include "ui/timeline/time_lanes.h"

#include <QTableView>

using namespace flowbench;
using namespace flowbench::ui;

namespace {

constexpr qint64 origin = 1'000'000;

Job timelineJob(const QList<std::pair<QString, QStringList>> &tasks)
{
    QJsonArray settings;
    for (const auto &[key, above] : tasks) {
        QJsonArray dependencies;
        for (const QString &other : above)
            dependencies.append(QJsonObject{{"task_key", other}});
        settings.append(QJsonObject{{"task_key", key}, {"depends_on", dependencies}});
    }
    return Job({{"tasks", settings}});
}

TaskRecord ran(const QList<TimeSpan> &attempts)
{
    TaskRecord task{.state = attempts.last().state, .startedMs = origin + attempts.first().fromMs};
    for (const TimeSpan &span : attempts)
        task.attempts.append(
            {.state = span.state, .startedMs = origin + span.fromMs, .durationMs = span.toMs - span.fromMs});
    return task;
}

QStringList linesOf(const TimeLanes &all)
{
    QStringList lines;
    for (const TimeLane &lane : all.lanes)
        lines.append(QString("%1 %2+%3").arg(lane.path.join('/')).arg(lane.waitedMs()).arg(lane.workedMs()));
    return lines;
}

TimeLanes lanesOf(const RunRecord &run, const Job &job, qint64 nowMs)
{
    return timeLanesOf(run, job, [](const Task &) { return Job(); }, origin + nowMs);
}

} // namespace

class TimelineTest : public test::OpenShop {
    Q_OBJECT

private slots:
    void theCriticalPathFollowsTheLatestDependency()
    {
        const Job job = timelineJob({{"a", {}},
                                     {"quick", {"a"}},
                                     {"slow", {"a"}},
                                     {"off", {"slow"}},
                                     {"end", {"quick", "off"}},
                                     {"aside", {}}});
        RunRecord run{.result = State::Success, .startedMs = origin, .durationMs = 1000};
        run.tasks = {{"a", ran({{10, 100, State::Success}})},
                     {"quick", ran({{100, 200, State::Success}})},
                     {"slow", ran({{150, 300, State::Failed}, {500, 700, State::Success}})},
                     {"off", {.state = State::Excluded}},
                     {"aside", ran({{0, 900, State::Success}})},
                     {"end", ran({{720, 1000, State::Success}})}};

        const TimeLanes all = lanesOf(run, job, 5000);

        QCOMPARE(all.criticalPath, QStringList({"a", "slow", "end"}));
        QCOMPARE(all.lengthMs, 1000);
        QStringList lines = linesOf(all);
        lines.sort();
        QCOMPARE(lines,
                 QStringList({"a 10+90", "aside 0+900", "end 20+280", "off 0+0", "quick 0+100", "slow 250+350"}));
    }

    void aRunningLoopGrowsAndAReusedTaskTakesNoTime()
    {
        RunRecord run{.result = State::Running, .startedMs = origin};
        TaskRecord earlier = ran({{-9000, -8000, State::Success}});
        earlier.reusedFrom = "before";
        TaskRecord loop = ran({{10, 10, State::Running}});
        loop.iterations = {ran({{10, 60, State::Success}}), ran({{60, 60, State::Running}}), {.state = State::Waiting}};
        run.tasks = {{"first", earlier}, {"loop", loop}, {"queued", {.state = State::Pending}}};

        const TimeLanes all = lanesOf(run, timelineJob({{"first", {}}, {"loop", {"first"}}}), 400);

        QCOMPARE(linesOf(all), QStringList({"first 0+0", "loop 10+390", "loop/0 0+50", "loop/1 50+340", "loop/2 0+0",
                                            "queued 400+0"}));
    }

    void anAttemptWaitsWhileItIsSetUp()
    {
        RunRecord run{.result = State::Running, .startedMs = origin};
        run.tasks = {{"done", ran({{10, 300, State::Success}})}, {"held", ran({{10, 10, State::Pending}})}};
        run.tasks["done"].attempts.first().setupMs = 200;

        QCOMPARE(linesOf(lanesOf(run, timelineJob({}), 400)), QStringList({"done 210+90", "held 400+0"}));
    }

    void aTaskThatFoundNoFreeSlotIsKeptAsHavingWaited()
    {
        QString tasks;
        for (int number = 0; number < 33; ++number)
            tasks += QString("{task_key: t%1, notebook_task: {notebook_path: n.py}},").arg(number);
        test::WindowDriver user(
            {{"databricks.yml", "bundle: {name: b}\nresources: {jobs: {wide: {tasks: [" + tasks.toUtf8() + "]}}}"},
             {"n.py", "# Databricks notebook source\nimport time; time.sleep(1)"}});
        QVERIFY(user.open("wide"));
        user.trigger("runAction");
        QVERIFY(user.waitForRunEnd());
        ui::Workbench &bench = user.window.workbench();
        bench.shown().showKeptRun(bench.shown().record()->id);
        QTRY_VERIFY(bench.shown().keptRun());

        const QList<TimeLane> lanes = lanesOf(*bench.shown().record(), bench.shown().plan().job, 0).lanes;
        const auto last = std::ranges::max_element(lanes, {}, &TimeLane::waitedMs);
        QVERIFY(last->waitedMs() >= 1000 && last->workedMs() >= 1000);
    }

    void aRealRunFillsItAndItsRowsSelect()
    {
        m_user->press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(m_user->find("timelinePanel")->isVisible());
        QVERIFY(m_user->rows("timelineTable").isEmpty());
        ui::Workbench &bench = m_user->window.workbench();
        bench.document().editText("job: orders\nstubs: {ingest: {values: {count: 1}}}\ndisable: [check, audit]\n");
        m_user->trigger("runAction");
        QVERIFY(m_user->waitForRunEnd());

        const QStringList rows = m_user->rows("timelineTable");
        const auto loop =
            std::ranges::find_if(rows, [](const QString &row) { return row.startsWith("regions ◆|Succeeded|"); });
        QVERIFY2(loop != rows.end(), qPrintable(rows.join('\n')));
        QVERIFY(loop[2].contains("2  \"apac\"|Succeeded|"));
        QVERIFY(m_user->text("criticalPath").endsWith(": ingest → regions"));
        m_user->clickRow("timelineTable", int(loop - rows.begin()) + 1);
        QCOMPARE(bench.selection().path(), QStringList({"regions", "0"}));
        m_user->press(Qt::Key_Down);
        QCOMPARE(bench.shown().selectedPart()->output, "APAC");
    }
};

FLOWBENCH_TEST(TimelineTest)
#include "timeline_test.moc"
