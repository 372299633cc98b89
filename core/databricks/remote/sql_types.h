#pragma once

#include "core/common/base/result.h"

#include <vector>

namespace flowbench {

/// A column's type.
struct SqlType {
    QString name;               ///< In lower case, such as `decimal(10,2)` or `array`.
    std::vector<SqlType> parts; ///< An array's element, a map's key and value, or a struct's fields.
    QString field;              ///< Its name in the struct that holds it.

    /// As Spark or Databricks writes one. Comments and NOT NULL are dropped.
    [[nodiscard]] static Result<SqlType> parse(const QString &text);

    /// As in the `tables` of a record.
    [[nodiscard]] QString text() const;
    /// As SQL takes it.
    [[nodiscard]] QString ddl() const;
    /// As in the `types` of a record's rows.
    [[nodiscard]] QString shortName() const;
};

/// A cell of the Statement API as a local run spells it.
[[nodiscard]] QString localSpelling(const QString &cell, const SqlType &type);

[[nodiscard]] QString quotedName(QString name);
/// The one to three parts of a table's name, each of which may be in backticks.
[[nodiscard]] Result<QStringList> tableNameParts(const QString &table);
[[nodiscard]] QString quotedTable(const QStringList &parts);

} // namespace flowbench
