#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario.h"
#include "core/results/history/coverage.h"

namespace flowbench {

/// A scenario with the command line's overrides applied, and its bundle.
struct Runnable {
    Scenario scenario;
    Bundle bundle;
};

/// The result of one scenario file.
struct TestResult {
    QString path;
    QString name;
    std::optional<Runnable> subject;          ///< nullopt if the scenario could not be read.
    std::optional<Result<RunRecord>> outcome; ///< nullopt if the scenario was never started.
    QString archive;                          ///< The path of the run's archive, if one was written.

    [[nodiscard]] const RunRecord *record() const { return outcome && *outcome ? &**outcome : nullptr; }
    [[nodiscard]] bool passed() const { return record() && record()->passed; }
};

/// Returns the coverage of every job in the scenarios' bundles, including jobs that no scenario names.
[[nodiscard]] Coverage coverageOf(const QList<TestResult> &tests);

/// Such as "3 passed, 1 failed".
[[nodiscard]] QString tally(const QList<TestResult> &tests);

} // namespace flowbench
