#include "core/common/base/cache.h"
#include "core/common/base/files.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QDateTime>
#include <QProcess>
#include <QScopeGuard>
#include <QTest>

using namespace flowbench;

class CacheTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsLeastUsedGoesFirstUnlessItIsInUse()
    {
        const test::TempFolder folder({{"home/settings.ini", "[cache]\nkeep_megabytes=3\n"}});
        const QProcessEnvironment usual = QProcessEnvironment::systemEnvironment();
        const auto restore = qScopeGuard([&] {
            for (const char *name : {"FLOWBENCH_HOME", "FLOWBENCH_CACHE"})
                usual.contains(QLatin1String(name)) ? qputenv(name, usual.value(QLatin1String(name)).toUtf8())
                                                    : qunsetenv(name);
        });
        qputenv("FLOWBENCH_HOME", folder.path("home").toUtf8());
        qputenv("FLOWBENCH_CACHE", folder.path().toUtf8());
        const auto lastUsed = [&](const QString &name, int daysAgo) {
            QFile mark(folder.path("environments/" + name + "/.complete"));
            QVERIFY(mark.open(QIODevice::ReadOnly));
            QVERIFY(mark.setFileTime(QDateTime::currentDateTime().addDays(-daysAgo), QFile::FileModificationTime));
        };
        for (const QString &name : {QString("held"), QString("old"), QString("recent")})
            folder.write("environments/" + name + "/.complete", "1000000");
        useCacheFolder(folder.path("environments/held"));
        lastUsed("held", 3);
        lastUsed("old", 2);
        lastUsed("recent", 1);

        const QString added = folder.path("environments/added");
        QVERIFY(fillCacheFolder(added, [&] { return writeFile(added + "/a", QByteArray(900'000, 'x')); }, {}));
        QCOMPARE(QDir(folder.path("environments")).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 (QStringList{"added", "held", "recent"}));
    }
};

FLOWBENCH_TEST(CacheTest)
#include "cache_test.moc"
