#include "../ui/window_driver.h"
#include "core/common/base/files.h"
#include "support/test_registry.h"
#include "timing.h"
#include "ui/results/rows_model.h"

#include <QDirIterator>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTreeWidget>

using namespace flowbench;

namespace {

QMap<QString, QByteArray> filesOf(const QDir &folder)
{
    QMap<QString, QByteArray> files;
    for (QDirIterator file(folder.path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        const QString path = file.next();
        files.insert(folder.relativeFilePath(path), *readFile(path));
    }
    return files;
}

void measure(
    const QString &what, const std::function<void()> &act, const std::function<bool()> &isDone = [] { return true; })
{
    QTextStream(stdout) << what << QString::asprintf(": %.0f ms\n", timeUntil(act, isDone));
}

} // namespace

/// Times each feature of the window once, on a copy of the bundle in FLOWBENCH_BENCH_BUNDLE, with its passing scenario
/// FLOWBENCH_BENCH_SCENARIO.
class Features : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_home.emplace();
        m_user.emplace(filesOf(qEnvironmentVariable("FLOWBENCH_BENCH_BUNDLE")));
        measure("open", [this] { QVERIFY(m_user->openScenario(qEnvironmentVariable("FLOWBENCH_BENCH_SCENARIO"))); });
        for (const QString &what : QStringList{"first run", "second run", "third run"})
            measure(what, [this] { QVERIFY(m_user->run()); });
        QVERIFY(record().passed);
    }

    void cleanupTestCase()
    {
        m_user.reset();
        m_home.reset();
    }

    void panels()
    {
        for (const QString &panel : QStringList{"result", "logs", "code", "copy", "timeline", "graph"}) {
            measure("show the panel " + panel, [&] { m_user->trigger(panel + "PanelAction"); });
            measure("and select each task", [this] {
                for (const QString &task : record().tasks.keys()) {
                    m_user->window.workbench().selection().select({task});
                    QCoreApplication::processEvents();
                }
            });
        }
    }

    void largestTable()
    {
        const QStringList names = record().tables.keys();
        const QString name =
            std::ranges::max(names, {}, [this](const QString &table) { return record().tables[table].count; });
        m_user->window.workbench().selection().select({});
        auto *tree = m_user->find<QTreeWidget>("dataTree");
        const auto item = [&] { return tree->findItems(name, Qt::MatchRecursive).value(0); };
        measure("show the Data tab", [this] { m_user->trigger("dataTabAction"); }, item);
        auto *table = m_user->find("dataTab")->findChild<QTableView *>("rowsTable");
        const auto *model = static_cast<ui::RowsModel *>(table->model());
        const auto showsRows = [&] {
            const QModelIndex top = table->indexAt({});
            return top.isValid() && !top.data().toString().isEmpty();
        };
        measure("rows of " + name, [&] { tree->setCurrentItem(item()); }, showsRows);
        measure("and its profile", [] {}, [&] { return !model->profiles().isEmpty(); });
        measure("scroll to the end", [&] { table->scrollToBottom(); }, showsRows);
        measure("sort", [&] { table->sortByColumn(0, Qt::DescendingOrder); }, showsRows);
        m_user->find<QPlainTextEdit>("consoleEdit")->setPlainText("select count(*) from " + name);
        const QString count = QString::number(record().tables[name].count);
        measure(
            "a query", [this] { m_user->click("consoleButton"); },
            [&] { return model->rowCount() == 1 && model->index(0, 0).data().toString() == count; });
    }

    void keptRuns()
    {
        auto *table = m_user->find<QTableView>("historyTable");
        measure(
            "list the kept runs", [this] { m_user->trigger("historyAction"); },
            [&] { return table->model()->rowCount() == 3; });
        m_user->trigger("graphPanelAction");
        const QStringList tasks = record().tasks.keys();
        m_user->window.workbench().selection().select(
            {std::ranges::max(tasks, {}, [this](const QString &task) { return record().tasks[task].startedMs; })});
        measure("re-run from the last task", [this] { QVERIFY(m_user->run("rerunAction")); });
    }

    void saveAsTest()
    {
        measure(
            "propose a test", [this] { m_user->trigger("saveTestAction"); },
            [this] { return m_user->find("saveTestButton")->isEnabled(); });
    }

private:
    const RunRecord &record() { return *m_user->window.workbench().shown().record(); }

    std::optional<test::TestHome> m_home;
    std::optional<test::WindowDriver> m_user;
};

FLOWBENCH_TEST(Features)
#include "features.moc"
