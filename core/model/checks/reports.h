#pragma once

#include "core/common/base/diagnostic.h"

#include <QJsonObject>

namespace flowbench {

/// "file:line:column: level: message [rule]".
[[nodiscard]] QString findingLine(const Diagnostic &finding);
[[nodiscard]] QJsonObject findingsJson(const Diagnostics &findings);
/// A workflow command, which GitHub Actions shows at the line.
[[nodiscard]] QString githubAnnotation(const Diagnostic &finding);
/// A SARIF 2.1.0 log.
[[nodiscard]] QJsonObject sarifLog(const Diagnostics &findings);

} // namespace flowbench
