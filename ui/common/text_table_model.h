#pragma once

#include "ui/common/wording.h"

#include <QAbstractTableModel>

namespace flowbench::ui {

struct TextRow {
    QStringList cells;
    Look look; ///< Its icon and tone go on the model's marked column.

    bool operator==(const TextRow &) const = default;
};

/// Rows of text that change while a run goes on. It announces only the differences, so views keep their selection.
class TextTableModel : public QAbstractTableModel {
public:
    TextTableModel(QStringList headings, QObject *parent, int markedColumn = 0);

    void setRows(const QList<TextRow> &rows);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_headings;
    int m_markedColumn;
    QList<TextRow> m_rows;
};

} // namespace flowbench::ui
