#include "core/common/base/files.h"
#include "core/common/base/storage_paths.h"
#include "core/workspace/sandbox/sandbox.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class StoragePathsTest : public QObject {
    Q_OBJECT

private slots:
    void eachPathLeadsToItsFile_data()
    {
        QTest::addColumn<QString>("uri");
        QTest::addColumn<QString>("file");
        const QByteArray table = readFile(FLOWBENCH_SOURCE_DIR "/tests/data/storage_paths.tsv").value();
        // Only the engine writes the last three forms, into a table's location.
        const QByteArray ofEngine = "dbfs://s0123456789a/x\tdbfs/x\ndbfs://s0123456789a/.tables/t\ttables/t\n"
                                    "dbfs:/.cloud/s3/bucket/t\tcloud/s3/bucket/t";
        for (const QByteArray &line : (table + ofEngine).split('\n'))
            QTest::newRow(line.constData())
                << QString::fromUtf8(line.split('\t').first()) << QString::fromUtf8(line.split('\t').last());
    }

    void eachPathLeadsToItsFile()
    {
        QFETCH(QString, uri);
        QFETCH(QString, file);
        QCOMPARE(Sandbox{.dataFolder = "/data"}.realPath(mountedPath(uri)), "/data/" + file);
    }

    void otherPlacesAreNotInTheSandbox()
    {
        for (const char *uri : {"file:/etc/hosts", "https://example.test/a", "s3:///no-bucket"})
            QCOMPARE(mountedPath(QString::fromUtf8(uri)), QString());
    }

    void aPathCannotLeaveItsRoot()
    {
        QCOMPARE(mountedPath("dbfs:/../../etc"), "/dbfs/etc");
        QCOMPARE(mountedPath("s3://bucket/../other/a"), "/cloud/s3/bucket/other/a");
    }

    void aMountedPathHasItsUri()
    {
        for (const char *uri : {"dbfs:/a/b", "s3://bucket/a", "/Volumes/c/s/v/a"})
            QCOMPARE(storageUri(mountedPath(QString::fromUtf8(uri))), QString::fromUtf8(uri));
    }
};

FLOWBENCH_TEST(StoragePathsTest)
#include "storage_paths_test.moc"
