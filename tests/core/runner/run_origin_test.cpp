#include "core/run/backend/run_origin.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QScopeGuard>
#include <QTest>

using namespace flowbench;

class RunOriginTest : public QObject {
    Q_OBJECT

private slots:
    void aCacheInsideTheCheckoutIsNotTheBundlesCode()
    {
        const test::TempFolder folder({{"job.py", "pass"}, {"cache/artifacts/a.whl", "PK"}});
        const auto restore = qScopeGuard([cache = qgetenv("FLOWBENCH_CACHE")] { qputenv("FLOWBENCH_CACHE", cache); });
        qputenv("FLOWBENCH_CACHE", folder.path("cache").toUtf8());
        const Bundle bundle{.syncRoot = QDir::cleanPath(folder.path())};
        const BundleCode code = readCode(bundle, {folder.path("job.py"), folder.path("cache/artifacts/a.whl")});
        QCOMPARE(code.digests.keys(), QStringList{"job.py"});
    }
};

FLOWBENCH_TEST(RunOriginTest)
#include "run_origin_test.moc"
