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
    // With FLOWBENCH_TEST_SHARD=1/3, it runs the first of every three classes.
    const QString shard = qEnvironmentVariable("FLOWBENCH_TEST_SHARD", "1/1");
    for (int index = 0; const auto &[name, create] : registry()) {
        const bool isInShard = index++ % shard.section(u'/', 1).toInt() + 1 == shard.section(u'/', 0, 0).toInt();
        if (only.isEmpty() ? isInShard : only == name)
            failed |= QTest::qExec(create().get(), arguments) != 0;
    }
    return failed ? 1 : 0;
}

} // namespace flowbench::test
