#pragma once

#include "arguments.h"
#include "core/run/runner/test_suite.h"
#include "core/model/scenario/scenario_file.h"

namespace flowbench::cli {

/// For the bundle around the working folder.
[[nodiscard]] LoadOptions loadOptions(const Arguments &arguments);

/// With the command line's settings over the scenario's own.
[[nodiscard]] Result<Runnable> makeRunnable(const Scenario &written, const Arguments &arguments);
/// `what` is a job's key or a scenario's file.
[[nodiscard]] Result<Runnable> runnableFor(const QString &what, const Arguments &arguments);

} // namespace flowbench::cli
