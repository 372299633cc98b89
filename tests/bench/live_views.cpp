#include "../ui/window_driver.h"
#include "support/test_registry.h"
#include "timing.h"
#include "ui/results/dbt_view.h"
#include "ui/results/events_model.h"
#include "ui/results/pipeline_view.h"

#include <QElapsedTimer>
#include <QScrollBar>
#include <QTableView>

using namespace flowbench;

namespace {

/// Each time runs to the end of the painting.
QList<double> timesOf(const std::function<void(int round)> &act)
{
    QList<double> times;
    for (int round = 0; round < 101; ++round) {
        QElapsedTimer timer;
        timer.start();
        act(round);
        for (int turn = 0; turn < 3; ++turn)
            QCoreApplication::processEvents();
        times.append(double(timer.nsecsElapsed()) / 1e6);
    }
    return times;
}

QList<double> scrolling(QWidget &view, int rows)
{
    view.resize(1200, 320);
    view.show();
    QTest::qWait(500);
    const auto *table = view.findChild<QTableView *>();
    if (table->model()->rowCount() != rows)
        qFatal("The table has %d rows.", table->model()->rowCount());
    return timesOf([&](int round) { table->verticalScrollBar()->setValue(round * rows / 101); });
}

} // namespace

class LiveViews : public QObject {
    Q_OBJECT

private slots:
    /// From an event's own time to its row in the window, while a real pipeline of 30 views runs.
    void anEventReachesTheWindow()
    {
        QByteArray sql;
        for (int number = 0; number < 30; ++number)
            sql += "CREATE MATERIALIZED VIEW v" + QByteArray::number(number) + " AS SELECT * FROM range(10);\n";
        const test::TestHome home;
        test::WindowDriver user({{"databricks.yml", "bundle: {name: b}\nresources: {pipelines: {flow: {catalog: main, "
                                                    "schema: p, libraries: [{file: {path: a.sql}}]}}}"},
                                 {"a.sql", sql}});
        user.window.resize(1440, 900);
        user.window.workbench().open(user.folder.path());
        QVERIFY(user.waitForGraph("flow"));
        user.clickTask("flow");
        user.click("runButton");
        QVERIFY(user.waitForRunEnd());
        auto *events = dynamic_cast<ui::EventsModel *>(user.find<QTableView>("eventsTable")->model());
        QList<double> delays;
        connect(events, &ui::EventsModel::rowsInserted, this, [&](const QModelIndex &, int first, int last) {
            for (int row = first; row <= last; ++row) {
                const QDateTime logged =
                    QDateTime::fromString(events->eventAt(row)["timestamp"].toString(), Qt::ISODateWithMs);
                delays.append(double(logged.msecsTo(QDateTime::currentDateTime())));
            }
        });
        user.click("runButton");
        QVERIFY(user.waitForRunEnd());
        QVERIFY(delays.size() > 150);
        report("an event reaches the window", delays, 200);
    }

    void fiftyThousandEvents()
    {
        PipelineUpdate update{"update"};
        const auto log = [&](int count) {
            for (int added = 0; added < count; ++added)
                update.add({{"timestamp", "2026-01-01T00:00:00.000Z"},
                            {"level", "INFO"},
                            {"message", QString("Event %1").arg(update.events.size())}});
        };
        log(50'000);
        ui::Workbench bench;
        ui::PipelineView view(bench.navigation(), bench.shown(), bench.expectations(), [] { return JsonPath(); });
        view.present(update);
        report("50,000 events, a jump of the scroll bar", scrolling(view, 50'000), 16);
        report("50,000 events, 20 more", timesOf([&](int) {
                   log(20);
                   view.present(update);
               }),
               16);
    }

    void twoThousandDbtNodes()
    {
        DbtResult result;
        for (int number = 0; number < 2000; ++number)
            result.nodes.append({QString("model.p.m%1").arg(number), "success", "OK", {}, number / 100.0});
        ui::Workbench bench;
        ui::DbtView view(bench, [] { return JsonPath(); });
        view.present(result);
        report("2,000 dbt nodes, a jump of the scroll bar", scrolling(view, 2000), 16);
        report("2,000 dbt nodes, one changes", timesOf([&](int round) {
                   result.nodes[1999 - round].status = "error";
                   view.present(result);
               }),
               16);
    }
};

FLOWBENCH_TEST(LiveViews)
#include "live_views.moc"
