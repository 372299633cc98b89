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
    ScenarioPlaces places;
    Bundle bundle;
};

/// A scenario without a name takes its file's.
[[nodiscard]] Result<ScenarioFile> readNamedScenario(const QString &path);

/// `path` is empty for a scenario that has no file.
[[nodiscard]] Result<Runnable> makeRunnable(const ScenarioFile &file, const QString &path, const Arguments &arguments);

} // namespace flowbench::cli
