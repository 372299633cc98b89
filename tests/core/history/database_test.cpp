#include "core/common/database/database.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class DatabaseTest : public QObject {
    Q_OBJECT

private slots:
    void migrationsRunOnceInOrderAndWholeOrNotAtAll()
    {
        const test::TempFolder folder;
        const QString file = folder.path("kept.db");
        const QStringList first{"CREATE TABLE t (n INTEGER)", "INSERT INTO t VALUES (1)"};
        const QStringList second{"UPDATE t SET n = n + 1"};
        const auto numberAfter = [&](const QList<QStringList> &migrations) {
            return Database::open(file, migrations)
                .and_then([](const auto &database) { return database->query("SELECT n FROM t"); })
                .map([](const QList<Database::Row> &rows) { return rows[0][0].toInt(); })
                .value_or(-1);
        };
        QCOMPARE(numberAfter({first}), 1);
        QCOMPARE(numberAfter({first, second + QStringList{"NO SQL"}}), -1);
        QCOMPARE(numberAfter({first}), 1);
        QCOMPARE(numberAfter({first, second}), 2);
        QCOMPARE(numberAfter({first, second}), 2);
        QVERIFY(Database::open(file, {first}).error().message.contains("newer"));
    }
};

FLOWBENCH_TEST(DatabaseTest)
#include "database_test.moc"
