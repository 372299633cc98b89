#pragma once

#include <QJsonObject>

namespace flowbench {

/// A JSON Schema, of draft 7, for scenario files and folder defaults. It comes from the rows of scenarioKeys() and
/// recordFields(). It knows no bundle, so it cannot check the names of tasks.
[[nodiscard]] QJsonObject scenarioJsonSchema();

} // namespace flowbench
