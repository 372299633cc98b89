#pragma once

#include "core/model/bundle/bundle.h"

namespace flowbench {

/// Guesses from a job's settings and code. A wrong guess costs memory or a slower first run, but never changes a
/// result.
[[nodiscard]] bool likelyUsesSpark(const Bundle &bundle, const QJsonObject &jobSettings);

} // namespace flowbench
