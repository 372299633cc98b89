#pragma once

#include "core/workspace/compute/python_version.h"
#include "core/workspace/compute/requirements.h"

namespace flowbench {

/// A virtual environment in the cache. It never changes once it is there.
struct PythonEnvironment {
    QString folder;
    Python python; ///< The interpreter that the environment was created from.
    bool isPlain = true;
    bool hasEditables = false;

    [[nodiscard]] QString program() const { return folder + u"/bin/python"_s; }
};

/// Returns the base environment that every task has, installing it if needed. Blocks.
[[nodiscard]] Result<PythonEnvironment> ensurePlainEnvironment(int pythonMinor, const ProgressSink &progress,
                                                               const std::stop_token &stop);

/// Returns the environment that ensureExtended() last gave for these requirements, and installs nothing. Blocks.
[[nodiscard]] std::optional<PythonEnvironment> installedEnvironment(int pythonMinor, const Requirements &requirements,
                                                                    const Sandbox &sandbox);

/// Returns `base` extended with the requirements, cached by their text and by the content of their files. Blocks.
/// Requirements that cannot be installed are a `BadInput` error.
[[nodiscard]] Result<PythonEnvironment> ensureExtended(const PythonEnvironment &base, const Requirements &requirements,
                                                       const Sandbox &sandbox, const ProgressSink &progress,
                                                       const std::stop_token &stop);

[[nodiscard]] bool isPlainEnvironmentInstalled();

} // namespace flowbench
