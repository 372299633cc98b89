#pragma once

#include "core/results/record/run_record.h"

#include <QScrollArea>

#include <functional>

class QBoxLayout;

namespace flowbench::ui {

class CellView;
class RowsView;

/// A notebook's cells, each beside its output. It scrolls to the cell that failed.
class NotebookView : public QScrollArea {
public:
    /// Called once for each new view of a displayed table, with the path of its rows in the task's record.
    using TableHook = std::function<void(RowsView &view, const QStringList &path)>;

    explicit NotebookView(TableHook onTable);

    void setCells(const QList<Cell> &cells);

private:
    void scrollToFailure();

    TableHook m_onTable;
    QBoxLayout *m_layout;
    QList<CellView *> m_views;
    qsizetype m_failedCell = -1;
    bool m_pinned = false; ///< Keeps the failed cell in view, until the user scrolls.
};

} // namespace flowbench::ui
