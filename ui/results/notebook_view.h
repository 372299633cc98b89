#pragma once

#include "core/jobs/run_record.h"

#include <QScrollArea>

class QBoxLayout;

namespace flowbench::ui {

class CellView;

/// A notebook's cells, each beside its output. It scrolls to the cell that failed.
class NotebookView : public QScrollArea {
public:
    NotebookView();

    void setCells(const QList<Cell> &cells);

private:
    void scrollToFailure();

    QBoxLayout *m_layout;
    QList<CellView *> m_views;
    qsizetype m_failedCell = -1;
    bool m_pinned = false; ///< To the failed cell, until the user scrolls.
};

} // namespace flowbench::ui
