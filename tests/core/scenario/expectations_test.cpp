#include "core/model/scenario/expectations.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class ExpectationsTest : public QObject {
    Q_OBJECT

private slots:
    void matches_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("actual");
        QTest::addColumn<bool>("holds");
        const QList<std::tuple<const char *, const char *, bool>> rows{
            {"5", "'5'", true},
            {"'5'", "5", true},
            {"'1.10'", "1.1", true},
            {"3", "3.0", true},
            {"7", "'007'", false},
            {"'007'", "7", false},
            {"'1.10'", "'1.1'", false},
            {"true", "'true'", true},
            {"'True'", "true", true},
            {"'a'", "'A'", false},
            {"1", "true", false},
            {"null", "null", true},
            {"{'$contains': 'b'}", "'abc'", true},
            {"{'$contains': 'x'}", "'abc'", false},
            {"{'$contains': 'x'}", "null", false},
            {"{'$contains': {'a': 2}}", "[{'a': '1'}, {'a': '2'}]", true},
            {"{'$regex': '^a.c$'}", "'abc'", true},
            {"{'$regex': '^b'}", "'abc'", false},
            {"{'$count': 2}", "[1, 2]", true},
            {"{'$count': '>=3'}", "[1, 2]", false},
            {"{'$count': 0}", "null", false},
            {"{'$between': [1, 2]}", "'2'", true},
            {"{'$between': [1, 2]}", "2.5", false},
            {"{'$between': [0, 2]}", "'x'", false},
            {"{'$includes': [2]}", "[1, 2]", true},
            {"{'$includes': [2, 2]}", "[1, 2]", false},
            {"{'$optional': 'why', 'a': 1}", "null", true},
            {"{'$optional': 'why', 'a': 1}", "{'a': 2}", false},
            {"{'$absent': 'why'}", "null", true},
            {"{'$absent': 'why'}", "0", false},
            {"'{{ any(result) }}'", "'x'", false},
            {"'{{ any(result) }}'", "'{{ any(result) }}'", true},
            {"{'$unordered': [2, 1]}", "[1, 2]", true},
            {"{'$unordered': [1, 1, 2]}", "[1, 2, 2]", false},
            {"{'$unordered': [{}, {'a': 1}]}", "[{'a': 1}, {'a': 2}]", true},
            {"null", "''", false},
            {"''", "null", false},
            {"[1, 2]", "[2, 1]", false},
            {"[1]", "[1, 2]", false},
            {"{'a': 1}", "{'a': 1, 'b': 2}", true},
            {"{'c': null}", "{}", true},
            {"{'c': null}", "null", false},
            {"'[1]'", "[1]", false},
            {"[]", "{}", false},
            {"9007199254740993", "9007199254740992", false}};
        for (const auto &[expected, actual, holds] : rows)
            QTest::addRow("%s against %s", expected, actual)
                << QString::fromUtf8(expected) << QString::fromUtf8(actual) << holds;
    }

    void matches()
    {
        QFETCH(QString, expected);
        QFETCH(QString, actual);
        QFETCH(bool, holds);
        RunRecord record{.result = State::Success};
        record.tasks["t"].values["v"] = actual.replace('\'', '"');
        QCOMPARE(mismatches(test::object("{'tasks': {'t': {'values': {'v': " + expected + "}}}}"), record).isEmpty(),
                 holds);
    }

    void successIsExpectedUnlessAnotherResultIs()
    {
        const RunRecord record{.result = State::SuccessWithFailures};
        QCOMPARE(mismatches({}, record).value(0).path, "result");
        QCOMPARE(mismatches({{"$since", "999"}}, record).value(0).path, "result");
        QVERIFY(mismatches({{"result", "SUCCESS_WITH_FAILURES"}}, record).isEmpty());
    }

    void everyMismatchHasItsPath()
    {
        RunRecord record{.result = State::Success};
        record.tasks["t"].values["v"] = "[1, 2]";
        const QList<Mismatch> found =
            mismatches(test::object("{'tasks': {'t': {'output': 'x', 'values': {'v': [1, 3]}}}}"), record);
        QCOMPARE(found.size(), 2);
        QVERIFY(found[0].actual.isUndefined());
        QCOMPARE(found[1].path, "tasks.t.values.v[1]");
        QCOMPARE(found[1].actual, QJsonValue(2));
    }
};

FLOWBENCH_TEST(ExpectationsTest)
#include "expectations_test.moc"
