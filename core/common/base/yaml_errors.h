#pragma once

#include "core/common/base/result.h"

#include <string>

namespace flowbench::yaml {

/// Rewords what yaml-cpp says about `source`, and moves the place to the likely cause.
[[nodiscard]] Error explainSyntaxError(const std::string &message, const QString &source, SourceLocation location);

[[nodiscard]] QString unquotedBracesMessage();
[[nodiscard]] QString tooDeepMessage();

} // namespace flowbench::yaml
