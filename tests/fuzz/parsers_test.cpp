#include "parsers.h"
#include "support/test_registry.h"

#include <QDir>
#include <QRandomGenerator>
#include <QTest>

using namespace flowbench;

namespace {

QByteArray mutated(QByteArray text, QRandomGenerator &random)
{
    static const QByteArrayList pieces =
        QByteArray("{{ }} ${ } { [ ] , : - # & * ' \" \\ ` | > ! ? . \n \t \r \xff é null 1e999 -1").split(' ') << " ";
    for (int edits = random.bounded(1, 4); edits > 0; --edits) {
        const qsizetype at = random.bounded(text.size() + 1);
        const int kind = random.bounded(3);
        const QByteArray added = kind == 0   ? QByteArray()
                                 : kind == 1 ? pieces[random.bounded(pieces.size())]
                                             : text.mid(random.bounded(text.size() + 1), random.bounded(24));
        text = text.left(at) + added + text.mid(at + random.bounded(kind == 0 ? 12 : 2));
    }
    return text;
}

} // namespace

class ParsersTest : public QObject {
    Q_OBJECT

private slots:
    void theirRulesHoldForBrokenInput_data()
    {
        for (QTest::addColumn<QString>("name"); const QString &name : test::parsers().keys())
            QTest::newRow(qPrintable(name)) << name;
    }

    /// The inputs in `found` are those on which the fuzzer once found a fault.
    void theirRulesHoldForBrokenInput()
    {
        QFETCH(QString, name);
        const test::Parser parser = test::parsers().value(name);
        QByteArrayList inputs = parser.examples;
        for (const QFileInfo &found : QDir(FLOWBENCH_SOURCE_DIR "/tests/fuzz/found").entryInfoList({name + "-*"})) {
            QFile file(found.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            inputs.append(file.readAll());
        }
        QRandomGenerator random(1);
        for (int round = 0; round < 1500; ++round)
            inputs.append(mutated(parser.examples[round % parser.examples.size()], random));
        for (const QByteArray &input : std::as_const(inputs)) {
            const QByteArray broken = parser.check(input);
            QVERIFY2(broken.isEmpty(), QByteArray(broken + ":\n" + input).constData());
        }
    }
};

FLOWBENCH_TEST(ParsersTest)
#include "parsers_test.moc"
