#pragma once

#include "core/common/base/cache.h"
#include "core/common/base/process.h"

namespace flowbench {

// Each gives the program's path, or an `Unavailable` error that says what to install.
[[nodiscard]] Result<QString> findPython();
[[nodiscard]] Result<QString> findGraphviz();
/// That of JAVA_HOME and then that of PATH, as far as they exist.
[[nodiscard]] QStringList javaPrograms();

/// Where ensureUv() puts it.
[[nodiscard]] QString uvProgram();
/// Flowbench's own copy of uv, installed into the cache on first need. Blocks.
[[nodiscard]] Result<QString> ensureUv(const ProgressSink &progress = {}, const std::stop_token &stop = {});

/// This process's environment as uv should see it: its cache inside Flowbench's, and no active virtual environment.
[[nodiscard]] QProcessEnvironment uvEnvironment();
/// Tries with the packages that uv has already and, if that fails, once more with the network.
[[nodiscard]] Result<> withCacheFirst(const std::function<Result<>(const QProcessEnvironment &uv)> &attempt);

} // namespace flowbench
