#pragma once

#include "arguments.h"
#include "core/run/runner/test_suite.h"

namespace flowbench::cli {

// What writes scenario files for the user.

/// Refuses a file that is there, or that `flowbench test` would not find.
[[nodiscard]] Result<> checkTestFile(const QString &path);
/// Saves a new scenario that expects what a second run shows to stay the same. Gives lines that tell of it.
[[nodiscard]] Result<QStringList> saveAsTest(const Runnable &subject, const RunRecord &record, const QString &path);
/// Writes what the run gave into its file's `expect`, and judges it again. Gives the diff, or why nothing was written.
[[nodiscard]] QStringList updateTest(TestResult &test);

} // namespace flowbench::cli
