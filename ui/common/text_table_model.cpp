#include "ui/common/text_table_model.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"

namespace flowbench::ui {

TextTableModel::TextTableModel(QStringList headings, QObject *parent, int markedColumn)
    : QAbstractTableModel(parent), m_headings(std::move(headings)), m_markedColumn(markedColumn)
{
}

void TextTableModel::setRows(const QList<TextRow> &rows)
{
    const int wanted = int(rows.size());
    if (wanted < rowCount()) {
        beginRemoveRows({}, wanted, rowCount() - 1);
        m_rows.resize(wanted);
        endRemoveRows();
    }
    // All changed rows go into one signal, since a view may measure its columns again for each signal.
    int first = wanted;
    int last = -1;
    for (int i = 0; i < rowCount(); ++i) {
        if (m_rows[i] != rows[i]) {
            m_rows[i] = rows[i];
            first = std::min(first, last = i);
        }
    }
    if (last >= 0)
        emit dataChanged(index(first, 0), index(last, columnCount() - 1));
    if (wanted > rowCount()) {
        beginInsertRows({}, rowCount(), wanted - 1);
        m_rows = rows;
        endInsertRows();
    }
}

int TextTableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int TextTableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_headings.size());
}

QVariant TextTableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const TextRow &shown = m_rows[index.row()];
    const QString text = shown.cells.value(index.column());
    const bool marked = index.column() == m_markedColumn && !shown.look.icon.isEmpty();
    switch (role) {
    case Qt::DisplayRole:
        return oneLine(text);
    case Qt::EditRole:
        return text;
    case Qt::ToolTipRole:
        return plainToolTip(text);
    case Qt::DecorationRole:
        return marked ? icon(shown.look.icon, shown.look.tone) : QVariant();
    case Qt::ForegroundRole:
        return marked ? toneColor(shown.look.tone) : QVariant();
    default:
        return {};
    }
}

QVariant TextTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
}

} // namespace flowbench::ui
