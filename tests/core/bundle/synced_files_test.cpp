#include "core/model/bundle/synced_files.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class SyncedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void files_data()
    {
        QTest::addColumn<QByteArray>("ignored");
        QTest::addColumn<QByteArray>("sync");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *ignored, const char *sync, const char *expected) {
            QTest::newRow(name) << QByteArray(ignored) << QByteArray(sync) << QString::fromUtf8(expected);
        };
        row("all", "", "{}", "a.csv data/a.csv data/deep/b.csv data/keep.txt");
        row("a name at any depth", "a.csv", "{}", "data/deep/b.csv data/keep.txt");
        row("anchored", "/a.csv", "{}", "data/a.csv data/deep/b.csv data/keep.txt");
        row("saved on Windows", "\xEF\xBB\xBF*.csv\r\n!b.csv\r\n", "{}", "data/deep/b.csv data/keep.txt");
        row("no way back into a folder", "data/\n!data/keep.txt", "{}", "a.csv");
        row("two stars", "data/**/*.csv", "{}", "a.csv data/keep.txt");
        row("included again", "data/", "{include: [data/deep]}", "a.csv data/deep/b.csv");
        row("excluded", "", "{exclude: ['*.csv']}", "data/keep.txt");
    }

    void files()
    {
        QFETCH(QByteArray, ignored);
        QFETCH(QByteArray, sync);
        QFETCH(QString, expected);
        const test::TempFolder folder({{"databricks.yml", "bundle: {name: b}\nsync: " + sync},
                                       {".gitignore", ignored},
                                       {".databricks/state.json", {}},
                                       {".git/HEAD", {}},
                                       {"a.csv", {}},
                                       {"data/a.csv", {}},
                                       {"data/deep/b.csv", {}},
                                       {"data/keep.txt", {}}});
        QStringList files = syncedFiles(loadBundle({.start = folder.path(), .environment = {}}));
        files.replaceInStrings(QDir(folder.path()).path() + '/', "");
        QVERIFY(files.removeOne("databricks.yml") && files.removeOne(".gitignore"));
        QCOMPARE(files.join(' '), expected);
    }
};

FLOWBENCH_TEST(SyncedFilesTest)
#include "synced_files_test.moc"
