#pragma once

#include "core/results/exports/test_result.h"
#include "core/run/runner/runner.h"

namespace flowbench {

/// A scenario without a name takes its file's.
[[nodiscard]] Result<Scenario> readNamedScenario(const QString &path);
/// Loads the scenario's bundle: the one around its folder, or else that of `options`, whose target and variables beat
/// the scenario's. Blocks.
[[nodiscard]] Result<Runnable> loadRunnable(const Scenario &written, LoadOptions options);

struct SuiteOptions {
    LoadOptions load;
    RunOptions run;
    int jobs = 0; ///< How many run at once; 0 to suit the machine.
    bool failsFast = false;
};

/// Called on the thread of each scenario, but one call at a time.
struct SuiteListener {
    std::function<RunListener(const TestResult &test)> onStart;
    /// It may still change the verdict, which then counts for `failsFast`.
    std::function<void(TestResult &test)> onEnd;
};

/// Runs the files side by side, each in its own sandbox. One that is broken fails alone. Blocks.
[[nodiscard]] QList<TestResult> runSuite(const QStringList &paths, const SuiteOptions &options,
                                         const SuiteListener &listener, const std::stop_token &stop);

} // namespace flowbench
