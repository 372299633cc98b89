#pragma once

#include "arguments.h"
#include "core/results/exports/test_result.h"

namespace flowbench::cli {

/// Finds a report that cannot be written, before anything runs.
[[nodiscard]] Result<> prepareReports(const Arguments &arguments);
/// Writes a run that did not pass into the folder of archives, if there is one.
[[nodiscard]] Result<> archiveRun(const Arguments &arguments, TestResult &test);
/// The summary, coverage, report files and JSON. Gives `exit`, or worse when coverage is too low or a file is not
/// written.
[[nodiscard]] Exit reportTests(const Arguments &arguments, const QList<TestResult> &tests, Exit exit);

} // namespace flowbench::cli
