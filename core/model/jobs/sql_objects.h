#pragma once

#include "core/common/base/json.h"

namespace flowbench {

/// The values with which a saved query, as the REST API gives it, runs: `given`, and for its other parameters their
/// defaults. A default that is neither text, a number nor a single choice is `BadInput`.
[[nodiscard]] Result<TextMap> queryParameters(const QJsonObject &query, const TextMap &given);

/// The alert in a `.dbalert.json` file, as the REST API takes it.
[[nodiscard]] Result<QJsonObject> readAlertFile(const QString &path);

} // namespace flowbench
