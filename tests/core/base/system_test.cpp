#include "core/common/base/files.h"
#include "core/common/base/process.h"
#include "core/common/base/tools.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QScopeGuard>
#include <QTest>

#include <csignal>
#include <sys/resource.h>

using namespace flowbench;

class SystemTest : public QObject {
    Q_OBJECT

private slots:
    void aFailedSaveLeavesTheOldFileWhole()
    {
        const test::TempFolder folder({{"kept.txt", "old"}});
        Result<> saved;
        {
            // A size limit stands for a full disk, and binds root too.
            rlimit usual{};
            QCOMPARE(::getrlimit(RLIMIT_FSIZE, &usual), 0);
            const rlimit small{1000, usual.rlim_max};
            QVERIFY(std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
            QCOMPARE(::setrlimit(RLIMIT_FSIZE, &small), 0);
            const auto restore = qScopeGuard([&] { ::setrlimit(RLIMIT_FSIZE, &usual); });
            saved = writeFile(folder.path("kept.txt"), QByteArray(2000, 'x'));
        }
        QVERIFY(!saved);
        QVERIFY(saved.error().message.contains("kept.txt"));
        QCOMPARE(folder.read("kept.txt"), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"kept.txt"});
    }

    void aFailedCommandTellsItsOutput()
    {
        const Result<QString> result = runChecked({"sh", {"-c", "echo why >&2; exit 4"}}, "It failed.");
        QVERIFY(!result);
        QVERIFY(result.error().message.startsWith("It failed."));
        QVERIFY(result.error().message.contains("why"));
    }

    void stoppingACommandEndsItsChildren()
    {
        std::stop_source stop;
        QString child;
        Command command{"sh", {"-c", "sleep 600 & echo $!; wait"}};
        command.onLine = [&](const QString &line) {
            child = line;
            stop.request_stop();
        };
        const Result<CommandResult> result = runCommand(command, stop.get_token());
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Cancelled);
        QVERIFY(child.toInt() > 0);
        QTRY_VERIFY(!readFile("/proc/" + child + "/stat").value_or(QByteArray()).contains("(sleep) S"));
    }

    void aCacheFolderIsFilledOnceAndNeverByHalves()
    {
        const test::TempFolder parent;
        const QString folder = parent.path("tool");
        const auto breakOff = [&] {
            return writeFile(folder + "/half", {}).and_then([]() -> Result<> { return cancelled(); });
        };
        QVERIFY(!fillCacheFolder(folder, breakOff, {}));
        QVERIFY(!QFile::exists(folder + "/half"));

        int fills = 0;
        const auto fill = [&] {
            ++fills;
            return Result<>();
        };
        QVERIFY(fillCacheFolder(folder, fill, {}) && fillCacheFolder(folder, fill, {}));
        QCOMPARE(fills, 1);
    }
};

FLOWBENCH_TEST(SystemTest)
#include "system_test.moc"
