#pragma once

#include "arguments.h"
#include "core/results/exports/test_result.h"

namespace flowbench::cli {

/// Checks the report paths and creates their folders, so that a bad path fails before anything runs.
[[nodiscard]] Result<> prepareReports(const Arguments &arguments);
/// Writes a run that did not pass into the folder of archives, if there is one.
[[nodiscard]] Result<> archiveRun(const Arguments &arguments, TestResult &test);
/// Prints the summary, coverage and JSON, and writes the report files. Returns `exit`, or a worse code if coverage is
/// too low or a file cannot be written.
[[nodiscard]] Exit reportTests(const Arguments &arguments, const QList<TestResult> &tests, Exit exit);

} // namespace flowbench::cli
