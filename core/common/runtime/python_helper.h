#pragma once

#include "core/common/base/result.h"

#include <QJsonValue>

#include <stop_token>

namespace flowbench {

/// Runs a module of `flowbench_runtime.helpers` on the system's Python, which needs no environment. Blocks.
[[nodiscard]] Result<QJsonValue> runPythonHelper(const QString &module, const QJsonValue &request,
                                                 const std::stop_token &stop = {});

} // namespace flowbench
