#pragma once

#include "core/common/base/json.h"

namespace flowbench {

/// Returns the parameter values for a saved query in REST API form: `given`, plus the defaults of its other parameters.
/// Fails with `BadInput` for a default that is not text, a number or a single choice.
[[nodiscard]] Result<TextMap> queryParameters(const QJsonObject &query, const TextMap &given);

/// Reads a `.dbalert.json` file and returns the alert in REST API form.
[[nodiscard]] Result<QJsonObject> readAlertFile(const QString &path);

} // namespace flowbench
