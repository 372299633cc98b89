#include "../ui/window_driver.h"
#include "core/common/base/files.h"
#include "core/common/base/platform.h"
#include "core/results/history/history.h"
#include "core/results/snapshots/recorder.h"
#include "core/results/snapshots/restore.h"
#include "support/test_registry.h"
#include "timing.h"

#include <QTableView>

using namespace flowbench;

namespace {

constexpr int rounds = 21;

QMap<QString, QByteArray> chainOf(int tasks, const QByteArray &code)
{
    QString config = "bundle: {name: b}\nresources:\n  jobs:\n    chain:\n      tasks:\n";
    for (int task = 0; task < tasks; ++task) {
        config += QString("        - {task_key: t%1, depends_on: [%2], notebook_task: {notebook_path: n.py}}\n")
                      .arg(task)
                      .arg(task == 0 ? QString() : QString("{task_key: t%1}").arg(task - 1));
    }
    return {{"databricks.yml", config.toUtf8()}, {"n.py", "# Databricks notebook source\n" + code}};
}

} // namespace

class KeptRuns : public QObject {
    Q_OBJECT

private slots:
    void manyRuns_data()
    {
        QTest::addColumn<int>("count");
        QTest::newRow("1,000") << 1000;
        QTest::newRow("10,000") << 10'000;
    }

    /// A real run of ten tasks is kept that many times.
    void manyRuns()
    {
        QFETCH(int, count);
        const test::TestHome home;
        test::WindowDriver user(chainOf(10, "print('a line of the log\\n' * 50)"));
        QCOMPARE(test::runFlowbench({"run", "chain"}, user.folder.path()).first, 0);
        History history = *History::open();
        KeptRun run = *history.load("last");
        const KeptFiles files = *history.files(run.record.id);
        QStringList ids;
        while (ids.size() < count - 1) {
            ids.append(run.record.id = QString::asprintf("20200101-000000-%06d", int(ids.size())));
            run.origin.madeMs -= 60'000;
            QVERIFY(history.save(keptRunJson(run), RunStatus::Passed, files));
        }
        QVERIFY(user.open("chain"));
        QTest::qWait(2000); // For the work in the background that opening starts.

        const QAbstractItemModel *model = user.find<QTableView>("historyTable")->model();
        int listings = 0;
        connect(model, &QAbstractItemModel::modelReset, this, [&] { ++listings; });
        connect(model, &QAbstractItemModel::dataChanged, this, [&] { ++listings; });
        ui::Workbench &bench = user.window.workbench();
        QList<double> listTimes;
        QList<double> runTimes;
        for (int round = 0; round < rounds; ++round) {
            const int before = listings;
            listTimes.append(timeUntil([&] { user.trigger("historyAction"); }, [&] { return listings > before; }));
            QCOMPARE(model->rowCount(), count);
            const QString &id = ids[qsizetype(round) * count / 25];
            runTimes.append(timeUntil([&] { bench.shown().showKeptRun(id); },
                                      [&] {
                                          return bench.shown().keptRun() && bench.shown().keptRun()->record.id == id
                                                 && user.view().isVisible();
                                      }));
        }
        const qint64 megabytes = platform::residentBytes(QCoreApplication::applicationPid()) >> 20;
        report(qPrintable(QString("the list of %1 runs, in a window of %2 MB")
                              .arg(QLatin1String(QTest::currentDataTag()))
                              .arg(megabytes)),
               listTimes, 200);
        report("one of those runs", runTimes, 100);
    }

    /// Both snapshots of a task that writes one file, on the files of 100 real Delta tables.
    void snapshotsAtOneHundredTables()
    {
        const test::TestHome home;
        const test::TempFolder folder(
            chainOf(1, "for n in range(100):\n    spark.sql(f'CREATE TABLE main.s.t{n} AS SELECT 1 id')"));
        QCOMPARE(test::runFlowbench({"run", "chain"}, folder.path()).first, 0);
        const KeptRun run = *History::open()->load("last");
        QCOMPARE(run.record.tables.size(), 100);
        const QString kept = snapshotFolder(run.record.id);
        const FileSet files = Journal::read(kept)->lastFiles();
        QVERIFY(restoreFiles(kept, files, home.path("data"), "s"));
        SnapshotRecorder recorder(home.path("data"), kept, files);
        QList<double> times;
        for (int round = 0; round < rounds; ++round) {
            QVERIFY(writeFile(home.path("data/dbfs/f"), QByteArray::number(round)));
            const auto snapshots = [&] {
                QVERIFY(recorder.take(Snapshot::Moment::TaskStart, 1, "t", {})
                        && recorder.take(Snapshot::Moment::TaskEnd, 1, "t", {}));
            };
            times.append(timeUntil(snapshots, [] { return true; }));
        }
        report("a task's two snapshots at 100 tables", times, 20);
    }
};

FLOWBENCH_TEST(KeptRuns)
#include "kept_runs.moc"
