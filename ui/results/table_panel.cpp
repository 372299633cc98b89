#include "ui/results/table_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableView>

namespace flowbench::ui {

TablePanel::TablePanel(const QString &objectName, const QString &accessibleName, const QStringList &headings)
    : m_table(tableView(objectName + u"Table"_s, accessibleName)), m_model(new TextTableModel(headings, this)),
      m_note(new TextLabel({}, Tone::Muted))
{
    setObjectName(objectName + u"Panel"_s);
    m_table->setModel(m_model);
    QHeaderView *header = m_table->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setMinimumSectionSize(90);
    header->setStretchLastSection(true);
    m_note->setObjectName(objectName + u"Note"_s);
    m_note->setMargin(6);
    m_note->hide();
    auto *page = new QWidget;
    page->setFocusProxy(m_table);
    QBoxLayout *layout = column(page);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_note);
    addWidget(page);
}

void TablePanel::present(const QList<TextRow> &rows, const QString &hint)
{
    m_model->setRows(rows);
    if (rows.isEmpty())
        showHint(hint);
    else
        setCurrentWidget(m_table->parentWidget());
}

} // namespace flowbench::ui
