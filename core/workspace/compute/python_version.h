#pragma once

#include "core/common/base/process.h"

namespace flowbench {

/// The minor version of Python 3 on current serverless compute.
inline constexpr int defaultPythonMinor = 12;

/// Returns the Python minor version for an environment's `environment_version` or `client`.
[[nodiscard]] int pythonOfServerless(const QString &environmentVersion);
/// Returns the Python minor version for a cluster's `spark_version`.
[[nodiscard]] int pythonOfRuntime(const QString &sparkVersion);

struct Python {
    QString program;
    int minor = 0;
};

/// Returns the wanted Python if it is installed or uv can get it, else the nearest one. Caches the choice. Blocks.
[[nodiscard]] Result<Python> choosePython(int wantedMinor, const ProgressSink &progress, const std::stop_token &stop);
[[nodiscard]] QString substitutionText(const Python &chosen, int wantedMinor);

/// Returns the cached choice of choosePython(), or nullopt if there is none or its program is gone.
[[nodiscard]] std::optional<Python> chosenPython(int wantedMinor);

} // namespace flowbench
