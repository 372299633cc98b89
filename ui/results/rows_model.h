#pragma once

#include "core/results/record/run_record.h"

#include <QAbstractTableModel>

namespace flowbench::ui {

/// The rows of a query, sorted by their columns' types and narrowed by a filter.
class RowsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const RowSet &rows() const { return m_rows; }
    /// By column name; empty when there is no such row.
    [[nodiscard]] QJsonObject shownRow(int row) const;
    void setRows(const RowSet &rows);
    /// Keeps the rows in which some value contains `text`.
    void setFilter(const QString &text);
    /// A column of -1 gives the query's own order. NULL comes first.
    void sort(int column, Qt::SortOrder order) override;

    /// The rows as shown. NULL is an empty field and empty text is "". Text that a spreadsheet would run as a
    /// formula gets an apostrophe in front.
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
