#pragma once

#include "core/common/base/process.h"
#include "core/model/bundle/bundle.h"

namespace flowbench {

/// Runs the build commands of the bundle's artifacts in a copy of its files, unless these files were built before.
/// Gives the wheels and JARs that appeared: the absolute path that each would have in the bundle, to the real file.
[[nodiscard]] Result<TextMap> buildArtifacts(const Bundle &bundle, const ProgressSink &progress,
                                             const std::stop_token &stop);

} // namespace flowbench
