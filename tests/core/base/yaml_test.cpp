#include "core/common/base/nearest.h"
#include "core/common/base/yaml.h"
#include "support/error_text.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

class YamlTest : public QObject {
    Q_OBJECT

private slots:
    void values_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *text, const char *expected) {
            QTest::newRow(name) << QByteArray(text) << QString::fromUtf8(expected);
        };
        row("types", "[1, 1.5, true, yes, '2', 2026-01-01, ~]", "[1, 1.5, true, 'yes', '2', '2026-01-01', null]");
        row("saved on Windows",
            "\xEF\xBB\xBF"
            "a: |\r\n  x\r\n  y\r\nb: é\r\n",
            "{'a': 'x\\ny\\n', 'b': 'é'}");
        row("carriage returns alone", "a: 1\rb: 2\r", "{'a': 1, 'b': 2}");
        row("the last of two keys", "a: 1\na: 2", "{'a': 2}");
        row("the first document", "a: 1\n---\nb: 2", "{'a': 1}");
        row("merges", "[&p {a: 1, b: 1}, &q {b: 2, c: 2}, {c: 3, <<: [*p, *q]}]",
            "[{'a': 1, 'b': 1}, {'b': 2, 'c': 2}, {'a': 1, 'b': 2, 'c': 3}]");
    }

    void values()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        const Result<yaml::Node> node = yaml::parse(text, "a.yml");
        QCOMPARE(test::errorText(node), "");
        QCOMPARE(node->toJson(), test::json(expected));
    }

    void aValueKnowsItsPlaceAndSpelling()
    {
        const yaml::Node root = yaml::parse("# note\nouter:\n  list:\n    - 007\n", "a.yml").value();
        const yaml::Node item = root[u"outer"][u"list"].items().first();
        QCOMPARE(item.location().text(), "a.yml:4:7");
        QCOMPARE(item.text(), "007");
        QCOMPARE(root[u"outer"].keyLocation(u"list").text(), "a.yml:3:3");
    }

    void faults_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *name, const QByteArray &text, int line, const char *cause) {
            QTest::newRow(name) << text << line << QString::fromUtf8(cause);
        };
        row("tab", "a:\n\tb: 1\n", 2, "tab");
        row("no-break space", "a:\n  b:\u00a01\n  c: 2\n", 2, "no-break space");
        row("no-break indent", "a:\n  - b: 1\n  \u00a0 c: 2\n    d: 3\n", 3, "no-break space");
        row("code fence", "```yaml\na: 1\n```\n", 1, "code fence");
        row("unknown alias", "a: 1\nb: *gone\n", 2, "anchor");
        row("too deep", QByteArray(200, '[') + QByteArray(200, ']'), 1, "100");
        row("too large", "a: " + QByteArray(yaml::maxFileBytes, 'x'), 0, "5 MB");
    }

    void faults()
    {
        QFETCH(QByteArray, text);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const Result<yaml::Node> node = yaml::parse(text, "a.yml");
        QVERIFY(!node);
        QCOMPARE(node.error().location.line, line);
        QVERIFY2(node.error().message.contains(cause, Qt::CaseInsensitive), qPrintable(node.error().text()));
    }

    void aliasesCannotMultiplyWithoutEnd()
    {
        QString text = "n0: &n0 [x, x]\n";
        for (int level = 1; level < 40; ++level)
            text += QString("n%1: &n%1 [*n%2, *n%2]\n").arg(level).arg(level - 1);
        QVERIFY(!yaml::parse(text.toUtf8(), "a.yml"));
    }

    void aRepeatedKeyCanBeRefused()
    {
        const Result<yaml::Node> node = yaml::parse("a: 1\nb: 2\na: 3", "a.yml", yaml::Rules::Strict);
        QVERIFY(!node);
        QCOMPARE(node.error().location.line, 3);
    }

    void onlyACloseNameIsSuggested()
    {
        QCOMPARE(nearestName("ingset", {"digest", "ingest", "report"}), "ingest");
        QCOMPARE(nearestName("publish", {"digest", "ingest", "report"}), "");
    }
};

FLOWBENCH_TEST(YamlTest)
#include "yaml_test.moc"
