#pragma once

#include "core/model/bundle/bundle.h"
#include "core/results/history/coverage.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// A scenario with the command line's settings over its own, and its bundle.
struct Runnable {
    Scenario scenario;
    Bundle bundle;
};

/// What came of one scenario file.
struct TestResult {
    QString path;
    QString name;
    std::optional<Runnable> subject;          ///< Nothing when it could not be read.
    std::optional<Result<RunRecord>> outcome; ///< Nothing when it was never started.
    QString archive;                          ///< Where its run was written, if it was.

    [[nodiscard]] const RunRecord *record() const { return outcome && *outcome ? &**outcome : nullptr; }
    [[nodiscard]] bool passed() const { return record() && record()->passed; }
};

/// Of every job in the scenarios' bundles, also those that no scenario names.
[[nodiscard]] Coverage coverageOf(const QList<TestResult> &tests);

/// Such as "3 passed, 1 failed".
[[nodiscard]] QString tally(const QList<TestResult> &tests);

} // namespace flowbench
