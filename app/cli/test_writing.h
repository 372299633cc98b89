#pragma once

#include "arguments.h"
#include "core/run/runner/test_suite.h"

namespace flowbench::cli {

// Functions that write scenario files for the user.

/// Fails if the file already exists, or has a name that `flowbench test` would not find.
[[nodiscard]] Result<> checkTestFile(const QString &path);
/// Runs the scenario again, and saves a new one that expects what stayed the same. Returns the lines to print.
[[nodiscard]] Result<QStringList> saveAsTest(const Runnable &subject, const RunRecord &record, const QString &path);
/// Writes the actual values into the file's `expect` and rechecks the run. Returns the diff, or why it wrote nothing.
[[nodiscard]] QStringList updateTest(TestResult &test);

} // namespace flowbench::cli
