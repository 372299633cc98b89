#pragma once

#include "core/common/base/process.h"

namespace flowbench {

/// Returns the Python of an environment with `databricks-bundles` and the requirements of the project in `folder`. The
/// environment is cached by the content of `pyproject.toml` and the requirements files. Blocks.
[[nodiscard]] Result<QString> ensureProjectPython(const QString &folder, const ProgressSink &progress,
                                                  const std::stop_token &stop);

} // namespace flowbench
