#pragma once

#include "core/workspace/compute/python_version.h"
#include "core/workspace/compute/requirements.h"

namespace flowbench {

/// A virtual environment in the cache. It never changes once it is there.
struct PythonEnvironment {
    QString folder;
    Python python; ///< The one that it was made from.
    bool isPlain = true;
    bool hasEditables = false;

    [[nodiscard]] QString program() const { return folder + u"/bin/python"_s; }
};

/// What every task has. Blocks.
[[nodiscard]] Result<PythonEnvironment> ensurePlainEnvironment(int pythonMinor, const ProgressSink &progress,
                                                               const std::stop_token &stop);

/// `base` plus the requirements, cached by these and by the content of their files. Blocks.
/// Requirements that cannot be installed are `BadInput`.
[[nodiscard]] Result<PythonEnvironment> ensureExtended(const PythonEnvironment &base, const Requirements &requirements,
                                                       const Sandbox &sandbox, const ProgressSink &progress,
                                                       const std::stop_token &stop);

[[nodiscard]] bool isPlainEnvironmentInstalled();

} // namespace flowbench
