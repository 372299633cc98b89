#pragma once

#include <QObject>

#include <memory>

namespace flowbench::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char *className, TestFactory factory) noexcept;

/// Runs every registered class, or only the one that the first argument names. Other arguments go to Qt Test.
int runRegisteredTests(QStringList arguments);

template <typename Class>
std::unique_ptr<QObject> createTest()
{
    return std::make_unique<Class>();
}

} // namespace flowbench::test

#define FLOWBENCH_TEST(Class)                                                                                          \
    static const bool registered##Class = flowbench::test::registerTest(#Class, &flowbench::test::createTest<Class>);
