#include "core/databricks/remote/sql_types.h"
#include "support/error_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

QString spelling(const QString &type, QString cell)
{
    return localSpelling(cell.replace(u'^', u'"'), SqlType::parse(type).value()).replace(u'"', u'^');
}

} // namespace

class SqlTypesTest : public QObject {
    Q_OBJECT

private slots:
    void readsTypes_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("shortName");
        QTest::newRow("decimal") << "DECIMAL(10, 2)" << "decimal(10,2)" << "decimal";
        QTest::newRow("void") << "VOID" << "void" << "null";
        QTest::newRow("varchar") << "VARCHAR(5)" << "string" << "string";
        QTest::newRow("collation") << "STRING COLLATE UTF8_LCASE" << "string" << "string";
        QTest::newRow("interval") << "INTERVAL DAY TO SECOND" << "interval day to second" << "interval day to second";
        QTest::newRow("map") << "MAP<STRING, ARRAY<BIGINT>>" << "map<string,array<bigint>>" << "map";
        QTest::newRow("struct") << "STRUCT<Id: INT NOT NULL COMMENT 'it\\'s, a>', `a``: b`: DECIMAL(3,1)>"
                                << "struct<Id:int,a`: b:decimal(3,1)>" << "struct";
        QTest::newRow("unquoted") << "struct<a b:int,c:struct<>>" << "struct<a b:int,c:struct<>>" << "struct";
    }

    void readsTypes()
    {
        QFETCH(QString, written);
        const Result<SqlType> type = SqlType::parse(written);
        QCOMPARE(test::errorText(type), "");
        QTEST(type->text(), "text");
        QTEST(type->shortName(), "shortName");
        QTEST(SqlType::parse(type->ddl()).value().text(), "text");
    }

    void refusesWhatIsNoType()
    {
        for (const QString &text : QStringList{"", "map<int>", "array<int", "int; DROP TABLE t", "decimal(1, 'x')",
                                               QString("array<").repeated(100'000)})
            QVERIFY2(!SqlType::parse(text), qPrintable(text.left(20)));
    }

    void spellsCellsAsALocalRunDoes()
    {
        QCOMPARE(spelling("ARRAY<BIGINT>", "[^9007199254740993^,null]"), "[9007199254740993,null]");
        QCOMPARE(spelling("ARRAY<DOUBLE>", "[^1.0E10^,^NaN^,2.50]"), "[1.0E10,^NaN^,2.50]");
        QCOMPARE(spelling("STRUCT<z: DECIMAL(3,2), a: STRING, m: MAP<INT, BOOLEAN>>",
                          "{^z^:^1.50^,^a^:^1\\^,^,^m^:{^2^:^true^,^1^:null}}"),
                 "{^z^:1.50,^a^:^1\\^,^,^m^:{^2^:true,^1^:null}}");
        QCOMPARE(spelling("ARRAY<STRING>", "[^1^]"), "[^1^]");
        QCOMPARE(spelling("ARRAY<INT>", "[^1^,"), "[^1^,");
        QCOMPARE(spelling("STRING", "[^1^]"), "[^1^]");
        QCOMPARE(spelling("TIMESTAMP_NTZ", "2026-01-02T03:04:10.000"), "2026-01-02 03:04:10");
        QCOMPARE(spelling("TIMESTAMP_NTZ", "2026-01-02T03:04:05.120"), "2026-01-02 03:04:05.12");
    }

    void namesStayNames()
    {
        const auto quoted = [](const QString &table) { return tableNameParts(table).map(quotedTable).value_or(""); };
        QCOMPARE(quoted("a.b-c.d"), "`a`.`b-c`.`d`");
        QCOMPARE(quoted("a.`b.``c`.t; DROP TABLE x --"), "`a`.`b.``c`.`t; DROP TABLE x --`");
        for (const QString &bad : QStringList{"", "a..b", "a.b.", "a.b.c.d", "a.`b", "a.b`c", "a.b\nc"})
            QCOMPARE(quoted(bad), "");
    }
};

FLOWBENCH_TEST(SqlTypesTest)
#include "sql_types_test.moc"
