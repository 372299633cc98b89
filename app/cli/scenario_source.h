#pragma once

#include "arguments.h"
#include "core/bundle/bundle.h"
#include "core/scenario/scenario_file.h"

namespace flowbench::cli {

/// For the bundle around the working folder.
[[nodiscard]] LoadOptions loadOptions(const Arguments &arguments);

/// A scenario with the command line's settings over its own, and its bundle.
struct Runnable {
    Scenario scenario;
    Bundle bundle;
};

/// A scenario without a name takes its file's.
[[nodiscard]] Result<Scenario> readNamedScenario(const QString &path);

[[nodiscard]] Result<Runnable> makeRunnable(const Scenario &written, const Arguments &arguments);
/// `what` is a job's key or a scenario's file.
[[nodiscard]] Result<Runnable> runnableFor(const QString &what, const Arguments &arguments);

} // namespace flowbench::cli
