#pragma once

#include "core/results/exports/test_result.h"
#include "core/run/runner/runner.h"

namespace flowbench {

/// Reads a scenario. One without a `name` is named after its file.
[[nodiscard]] Result<Scenario> readNamedScenario(const QString &path);
/// Loads the bundle that contains the scenario's folder, or else the one that `options` names. The target and variables
/// in `options` override the scenario's. Blocks.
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
    /// The callback may change the verdict, and `failsFast` uses the changed one.
    std::function<void(TestResult &test)> onEnd;
};

/// Runs the scenario files concurrently, each in its own sandbox. A broken file fails only its own test. Blocks.
[[nodiscard]] QList<TestResult> runSuite(const QStringList &paths, const SuiteOptions &options,
                                         const SuiteListener &listener, const std::stop_token &stop);

} // namespace flowbench
