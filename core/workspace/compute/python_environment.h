#pragma once

#include "core/workspace/compute/python_version.h"

namespace flowbench {

struct EnvironmentSpec {
    int pythonMinor = defaultPythonMinor;
    QStringList requirements; ///< Lines of a requirements file.
    QStringList localFiles;   ///< The real paths in those lines.
};

/// A virtual environment in the cache. It never changes once it is there.
struct PythonEnvironment {
    QString folder;
    int pythonMinor = 0;

    [[nodiscard]] QString program() const { return folder + u"/bin/python"_s; }
};

/// The plain environment plus the requirements, cached by these and by the content of their files. Blocks.
/// Requirements that cannot be installed are `BadInput`.
[[nodiscard]] Result<PythonEnvironment> ensureEnvironment(const EnvironmentSpec &spec, const ProgressSink &progress,
                                                          const std::stop_token &stop);

[[nodiscard]] bool isPlainEnvironmentInstalled();

} // namespace flowbench
