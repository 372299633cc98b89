#include "core/results/exports/test_result.h"

namespace flowbench {

Coverage coverageOf(const QList<TestResult> &tests)
{
    Coverage coverage;
    for (const TestResult &test : tests) {
        for (const QString &key : test.subject ? test.subject->bundle.jobKeys() : QStringList())
            coverage.addJob(test.subject->bundle.root, key, Job(test.subject->bundle.jobSettings(key)));
    }
    for (const TestResult &test : tests) {
        if (!test.record() || !test.subject)
            continue;
        coverage.addLines(test.record()->lines);
        // A pipeline may have the same key as a job, and its run must not count for that job.
        if (!test.subject->scenario.runsPipelineAlone())
            coverage.addRun(test.subject->bundle.root, *test.record(), test.name);
    }
    return coverage;
}

QString tally(const QList<TestResult> &tests)
{
    const auto passed = std::ranges::count_if(tests, &TestResult::passed);
    const auto skipped = std::ranges::count_if(tests, [](const TestResult &test) { return !test.outcome; });
    return Tr::tr("%1 passed, %2 failed").arg(passed).arg(tests.size() - passed - skipped)
           + (skipped > 0 ? Tr::tr(", %1 skipped").arg(skipped) : QString());
}

} // namespace flowbench
