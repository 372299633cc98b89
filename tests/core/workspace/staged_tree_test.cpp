#include "core/workspace/sandbox/sandbox.h"
#include "core/workspace/sandbox/staged_tree.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QDir>
#include <QTest>

using namespace flowbench;

class StagedTreeTest : public QObject {
    Q_OBJECT

private slots:
    void followsEditsOfTheSameSizeAndTime()
    {
        const test::TempFolder folder({{"source/a.py", "old"}});
        const TextMap files{{folder.path("tree/a.py"), folder.path("source/a.py")}};
        StagedTree tree(folder.path("tree"));
        QVERIFY(tree.update(files));
        const QDateTime modified = QFileInfo(files.first()).lastModified();
        folder.write("source/a.py", "new");
        QFile edited(files.first());
        QVERIFY(edited.open(QIODevice::Append) && edited.setFileTime(modified, QFile::FileModificationTime));
        QCOMPARE(folder.read("tree/a.py"), "old");
        QVERIFY(tree.update(files));
        QCOMPARE(folder.read("tree/a.py"), "new");
    }

    void undoesWhatATaskDid()
    {
        // A file that has long been unchanged, as most of a bundle's are.
        const QString source = QString(FLOWBENCH_SOURCE_DIR) + "/LICENSE";
        const test::TempFolder folder({{"outside/kept.txt", "kept"}});
        const TextMap files{{folder.path("tree/src/a.txt"), source}};
        StagedTree tree(folder.path("tree"));
        QVERIFY(tree.update(files));
        const QByteArray original = folder.read("tree/src/a.txt");
        folder.write("tree/src/a.txt", "spoilt");
        folder.write("tree/src/made/.stray", "");
        QVERIFY(QFile::link(folder.path("outside"), folder.path("tree/link")));

        QVERIFY(tree.update(files));
        QCOMPARE(folder.read("tree/src/a.txt"), original);
        QCOMPARE(QDir(folder.path("tree/src")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"a.txt"});
        QVERIFY(!QFileInfo(folder.path("tree/link")).isSymLink());
        QCOMPARE(folder.read("outside/kept.txt"), "kept");
    }

    void workspacePathsStayInTheSandbox()
    {
        const Sandbox sandbox{.workspaceFolder = "/box"};
        QCOMPARE(sandbox.workspaceFile("/Workspace/Users/a/x"), "/box/Users/a/x");
        QCOMPARE(sandbox.workspaceFile("/Users/a/x"), "/box/Users/a/x");
        QCOMPARE(sandbox.workspaceFile("/Workspace/../../x"), "/box/x");
    }
};

FLOWBENCH_TEST(StagedTreeTest)
#include "staged_tree_test.moc"
