#include "core/common/base/files.h"
#include "core/results/snapshots/recorder.h"
#include "core/results/snapshots/restore.h"
#include "core/results/snapshots/rollback.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QDirIterator>
#include <QTest>

using namespace flowbench;

namespace {

/// Plays tasks on a real folder.
class Play {
public:
    void start(const QString &task)
    {
        QVERIFY(m_recorder.take(Snapshot::Moment::TaskStart, 0, task, SecretRedactor({"hidden word"})));
    }
    void end(const QString &task)
    {
        QVERIFY(m_recorder.take(Snapshot::Moment::TaskEnd, 0, task, SecretRedactor({"hidden word"})));
    }

    /// Without a task, nobody is seen to write it.
    void write(const QString &task, const QString &path, const QByteArray &content)
    {
        m_folder.write("data/" + path, content);
        const QString log = touchLogFile(m_folder.path("data"), task);
        if (!task.isEmpty())
            QVERIFY(writeFile(log, readFile(log).value_or("") + m_folder.path("data/" + path).toUtf8() + '\n'));
    }

    void remove(const QString &path) { QVERIFY(QFile::remove(m_folder.path("data/" + path))); }

    /// The files that a sandbox would start with, or why there is no such state.
    QString keeping(const QSet<QString> &tasks)
    {
        const test::TempFolder target;
        const Result<> restored =
            Journal::read(m_folder.path("kept"))
                .and_then([&](const Journal &journal) { return Rollback(journal, 0).keeping(tasks); })
                .and_then([&](const Journal &journal) {
                    return restoreFiles(m_folder.path("kept"), journal.lastFiles(), target.path(), "s");
                });
        QStringList files;
        for (QDirIterator file(target.path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const QFileInfo found = file.nextFileInfo();
            files.append(found.fileName() + '=' + QString::fromUtf8(readFile(found.filePath()).value_or("")));
        }
        files.sort();
        return restored ? files.join(' ') : restored.error().message;
    }

private:
    test::TempFolder m_folder{{{"data/dbfs/given", "0"}}};
    SnapshotRecorder m_recorder{m_folder.path("data"), m_folder.path("kept")};
};

} // namespace

class RollbackTest : public QObject {
    Q_OBJECT

private slots:
    void parallelTasksGoBackApartWhenEachWasSeenToWriteItsOwn()
    {
        Play play;
        play.start("a");
        play.start("b");
        play.write("a", "dbfs/given", "1");
        play.write("b", "dbfs/own", "2");
        play.end("a");
        play.end("b");
        QCOMPARE(play.keeping({"a"}), "given=1");
        QCOMPARE(play.keeping({"b"}), "given=0 own=2");
    }

    void aChangeThatNobodyWasSeenToMakeMayBeAnyRunningTasks()
    {
        Play play;
        play.start("a");
        play.start("b");
        play.write({}, "dbfs/given", "1");
        play.end("a");
        play.end("b");
        QVERIFY(play.keeping({"a"}).contains("both wrote /dbfs/given"));
        QCOMPARE(play.keeping({}), "given=0");
    }

    void aTableGoesBackWholeAndOnlyFromItsEnd()
    {
        Play play;
        for (const QString &task : QStringList{"a", "b"}) {
            play.start(task);
            play.write(task, "tables/main/s/t/_delta_log/" + task, "x");
            play.end(task);
        }
        QCOMPARE(play.keeping({"a"}), "a=x given=0");
        QVERIFY(play.keeping({"b"}).contains("both wrote main.s.t"));
    }

    void whatWasRemovedComesBackOnlyWithItsTaskUndone()
    {
        Play play;
        play.start("a");
        play.remove("dbfs/given");
        play.end("a");
        QCOMPARE(play.keeping({"a"}), "");
        QCOMPARE(play.keeping({}), "given=0");
    }

    void aFileWithASecretCannotBeKept()
    {
        Play play;
        play.start("a");
        play.write("a", "dbfs/leak", "the hidden word");
        play.end("a");
        QCOMPARE(play.keeping({"a"}), "/dbfs/leak held a secret, so it was not kept.");
        QCOMPARE(play.keeping({}), "given=0");
    }
};

FLOWBENCH_TEST(RollbackTest)
#include "rollback_test.moc"
