#pragma once

#include "core/common/base/result.h"

#include <string>

namespace flowbench::yaml {

/// Rewords yaml-cpp's error `message` about `source`, and moves the location to the likely cause.
[[nodiscard]] Error explainSyntaxError(const std::string &message, const QString &source, SourceLocation location);

[[nodiscard]] QString unquotedBracesMessage();
[[nodiscard]] QString tooDeepMessage();

} // namespace flowbench::yaml
