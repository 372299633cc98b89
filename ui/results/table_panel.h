#pragma once

#include "ui/common/text_table_model.h"
#include "ui/common/widgets.h"

namespace flowbench::ui {

/// A table of text that shows a hint instead while it has no rows.
class TablePanel : public Panel {
public:
    TablePanel(const QString &objectName, const QString &accessibleName, const QStringList &headings);

    [[nodiscard]] QTableView *table() const { return m_table; }
    void present(const QList<TextRow> &rows, const QString &hint);
    /// Sets a line of text below the rows, to say what they leave out.
    void setNote(const QString &note) { m_note->setTextOrHide(note); }

private:
    QTableView *m_table;
    TextTableModel *m_model;
    TextLabel *m_note;
};

} // namespace flowbench::ui
