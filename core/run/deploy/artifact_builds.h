#pragma once

#include "core/common/base/process.h"
#include "core/model/bundle/bundle.h"

namespace flowbench {

/// Runs the build commands of the bundle's artifacts in a copy of its files, unless these files were built before.
/// Returns the built wheels and JARs, as a map from the absolute path each would have in the bundle to the real file.
[[nodiscard]] Result<TextMap> buildArtifacts(const Bundle &bundle, const ProgressSink &progress,
                                             const std::stop_token &stop);

} // namespace flowbench
