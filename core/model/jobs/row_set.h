#pragma once

#include <QStringList>

#include <optional>

namespace flowbench {

/// The result of a query, with every value as text.
struct RowSet {
    using Row = QList<std::optional<QString>>; ///< An empty optional is NULL.

    QStringList columns;
    QStringList types;
    QList<Row> rows;
    bool truncated = false;
    qint64 rowCount = 0; ///< The row count of the whole result, if it is truncated and the count is known.

    /// Returns the column names, with `_2`, `_3` and so on appended to repeated ones.
    [[nodiscard]] QStringList distinctColumns() const;

    bool operator==(const RowSet &) const = default;
};

} // namespace flowbench
