// libFuzzer's entry. FLOWBENCH_PARSER names the parser, and its examples are written to the first folder given.

#include "parsers.h"

#include <QCoreApplication>
#include <QFile>

namespace {

flowbench::test::Parser &chosenParser()
{
    static flowbench::test::Parser parser = flowbench::test::parsers().value(qEnvironmentVariable("FLOWBENCH_PARSER"));
    return parser;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static const QCoreApplication application(*argc, *argv);
    if (!chosenParser().check)
        qFatal("FLOWBENCH_PARSER is none of: %s", qPrintable(flowbench::test::parsers().keys().join(' ')));
    int number = 0;
    for (const QByteArray &example : std::as_const(chosenParser().examples)) {
        if (QFile file(QString("%1/example-%2").arg(QCoreApplication::arguments().value(1)).arg(++number));
            file.open(QIODevice::WriteOnly))
            file.write(example);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (const QByteArray broken = chosenParser().check({reinterpret_cast<const char *>(data), qsizetype(size)});
        !broken.isEmpty())
        qFatal("This does not hold: %s", broken.constData());
    return 0;
}
