#include "support/test_registry.h"

#include <QTest>

#include <map>

namespace flowbench::test {
namespace {

std::map<QString, TestFactory> &registry()
{
    static std::map<QString, TestFactory> factories;
    return factories;
}

} // namespace

bool registerTest(const char *className, TestFactory factory) noexcept
{
    return registry().emplace(QString::fromLatin1(className), factory).second;
}

int runRegisteredTests(QStringList arguments)
{
    qputenv("QTEST_DISABLE_STACK_DUMP", "1"); // After a crash, Qt Test and gdb can wait for each other for ever.
    const QString only = registry().contains(arguments.value(1)) ? arguments.takeAt(1) : QString();
    bool failed = registry().empty();
    for (const auto &[name, create] : registry()) {
        if (only.isEmpty() || only == name)
            failed |= QTest::qExec(create().get(), arguments) != 0;
    }
    return failed ? 1 : 0;
}

} // namespace flowbench::test
