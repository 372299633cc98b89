#pragma once

#include <QJsonObject>

namespace flowbench {

/// Returns a draft 7 JSON Schema for scenario files and folder defaults, built from scenarioKeys() and recordFields().
/// It is independent of any bundle, so it cannot check task names.
[[nodiscard]] QJsonObject scenarioJsonSchema();

} // namespace flowbench
