#pragma once

#include "core/common/base/process.h"

namespace flowbench {

/// The minor version of the Python 3 that serverless compute runs today.
inline constexpr int defaultPythonMinor = 12;

/// From an environment's `environment_version` or `client`.
[[nodiscard]] int pythonOfServerless(const QString &environmentVersion);
/// From a cluster's `spark_version`.
[[nodiscard]] int pythonOfRuntime(const QString &sparkVersion);

struct Python {
    QString program;
    int minor = 0;
};

/// That version if it is installed or uv can get it, else the nearest one. The choice is kept in the cache. Blocks.
[[nodiscard]] Result<Python> choosePython(int wantedMinor, const ProgressSink &progress, const std::stop_token &stop);
[[nodiscard]] QString substitutionText(const Python &chosen, int wantedMinor);

/// The choice, if one was made and its program is still there.
[[nodiscard]] std::optional<Python> chosenPython(int wantedMinor);

} // namespace flowbench
