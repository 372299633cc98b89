#include "ui/results/table_panel.h"

#include <QHeaderView>
#include <QTableView>

namespace flowbench::ui {

TablePanel::TablePanel(const QString &objectName, const QString &accessibleName, const QStringList &headings)
    : m_table(tableView(objectName + u"Table"_s, accessibleName)), m_model(new TextTableModel(headings, this))
{
    setObjectName(objectName + u"Panel"_s);
    m_table->setModel(m_model);
    QHeaderView *header = m_table->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setMinimumSectionSize(90);
    header->setStretchLastSection(true);
    addWidget(m_table);
}

void TablePanel::present(const QList<TextRow> &rows, const QString &hint)
{
    m_model->setRows(rows);
    if (rows.isEmpty())
        showHint(hint);
    else
        setCurrentWidget(m_table);
}

} // namespace flowbench::ui
