#pragma once

#include "core/common/base/process.h"

namespace flowbench {

struct Bundle;

/// Builds the bundle's artifacts, and installs what each of its jobs and pipelines would install when it runs. None of
/// their code runs. The error lists everything that could not be fetched. Blocks.
[[nodiscard]] Result<> fetchAhead(const Bundle &bundle, const ProgressSink &progress, const std::stop_token &stop);

} // namespace flowbench
