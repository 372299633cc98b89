#pragma once

#include "core/results/record/run_record.h"

#include <QAbstractTableModel>

namespace flowbench::ui {

/// The rows of a query, sorted by their columns' types and narrowed by a filter.
class RowsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const RowSet &rows() const { return m_rows; }
    /// Returns the values of a shown row by column name, or an empty object if there is no such row.
    [[nodiscard]] QJsonObject shownRow(int row) const;
    void setRows(const RowSet &rows);
    /// Keeps the rows in which some value contains `text`.
    void setFilter(const QString &text);
    /// Column -1 restores the query's own order. NULL sorts before all values.
    void sort(int column, Qt::SortOrder order) override;

    /// Returns the shown rows as CSV. NULL is an empty field and empty text is "". Text that a spreadsheet would run as
    /// a formula gets an apostrophe in front.
    [[nodiscard]] QByteArray toCsv() const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] bool isNumeric(int column) const;
    void arrange();

    RowSet m_rows;
    QList<RowSet::Row> m_shown;
    QString m_filter;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace flowbench::ui
