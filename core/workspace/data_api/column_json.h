#pragma once

#include <QJsonArray>
#include <QJsonValue>

namespace flowbench {

/// Returns the `columns` of a table or a result, given the JSON of its Spark schema.
[[nodiscard]] QJsonArray columnsJson(const QJsonValue &schema, const QStringList &partitionColumns = {});

} // namespace flowbench
