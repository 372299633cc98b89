#pragma once

#include "core/common/base/diagnostic.h"

#include <QJsonObject>

namespace flowbench {

/// Returns "file:line:column: level: message [rule]".
[[nodiscard]] QString findingLine(const Diagnostic &finding);
[[nodiscard]] QJsonObject findingsJson(const Diagnostics &findings);
/// Returns a workflow command that makes GitHub Actions show the finding at its line.
[[nodiscard]] QString githubAnnotation(const Diagnostic &finding);
/// Returns a SARIF 2.1.0 log.
[[nodiscard]] QJsonObject sarifLog(const Diagnostics &findings);

} // namespace flowbench
