#pragma once

#include "core/common/base/process.h"

namespace flowbench {

/// The Python of an environment that has `databricks-bundles` and what the project in `folder` requires. It is cached
/// by the files that say so. Blocks.
[[nodiscard]] Result<QString> ensureProjectPython(const QString &folder, const ProgressSink &progress,
                                                  const std::stop_token &stop);

} // namespace flowbench
