#pragma once

#include "ui/common/wording.h"

#include <QAbstractTableModel>

namespace flowbench::ui {

struct TextRow {
    QStringList cells;
    Appearance look; ///< The icon and colour for this row's cell in the model's `markedColumn`.

    bool operator==(const TextRow &) const = default;
};

/// A model of text rows that change during a run. It signals only the differences, so views keep their selection.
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
