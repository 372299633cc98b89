#include "core/results/record/record_json.h"
#include "core/results/record/wire_json.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class RecordTest : public QObject {
    Q_OBJECT

private slots:
    void valuesKeepTheirExactText()
    {
        RunRecord record;
        record.tasks["a"].values = {{"whole", "3.0"}, {"huge", "123456789012345678901234567890"}, {"text", R"("x")"}};
        const QByteArray text = recordText(record);
        QVERIFY(text.contains(R"("whole": 3.0)"));
        QVERIFY(text.contains(R"("huge": 123456789012345678901234567890)"));
        QCOMPARE(*parseJson(text), QJsonValue(recordJson(record)));
    }

    void aValueThatIsNotJsonCannotBreakTheRecord()
    {
        RunRecord record;
        record.tasks["a"].values = {{"odd", "NaN"}};
        QCOMPARE(parseJson(recordText(record)).value_or(QJsonValue())["tasks"]["a"]["values"]["odd"].toString(), "NaN");
    }

    void nullAndEmptyCellsStayApart()
    {
        const RowSet table{{"a", "b"}, {"string", "string"}, {{std::nullopt, QString()}}, true};
        QVERIFY(readQueryResult(queryResultJson(table)) == table);
        RunRecord record;
        record.tasks["q"].sql = SqlResult{table};
        QCOMPARE(QJsonValue(recordJson(record))["tasks"]["q"]["sql"]["rows"], test::json("[{'a': null, 'b': ''}]"));
    }
};

FLOWBENCH_TEST(RecordTest)
#include "record_test.moc"
