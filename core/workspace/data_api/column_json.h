#pragma once

#include <QJsonArray>
#include <QJsonValue>

namespace flowbench {

/// The `columns` of a table or a result, from the JSON of its Spark schema.
[[nodiscard]] QJsonArray columnsJson(const QJsonValue &schema, const QStringList &partitionColumns = {});

} // namespace flowbench
