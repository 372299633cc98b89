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
    qint64 rowCount = 0; ///< Of the whole result, when it is truncated and that is known.

    /// The columns' names, with `_2`, `_3` and so on after those that repeat.
    [[nodiscard]] QStringList distinctColumns() const;

    bool operator==(const RowSet &) const = default;
};

} // namespace flowbench
