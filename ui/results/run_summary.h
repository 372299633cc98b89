#pragma once

#include "core/results/record/run_record.h"

#include <QTabWidget>

namespace flowbench::ui {

class RowsView;
class TablePanel;
class Workbench;

/// Tabs with a whole run's results: failed expectations, the rows that differ, tables, queries and notifications.
class RunSummary : public QTabWidget {
    Q_OBJECT

public:
    explicit RunSummary(Workbench &bench);

    void present(const RunRecord &run);
    /// Shows only `text`, for a run that could not start.
    void presentText(const QString &text);

private:
    void presentRows(const QList<std::pair<QString, RowSet>> &titledRows);

    Workbench &m_bench;
    TablePanel *m_mismatches;
    TablePanel *m_tables;
    TablePanel *m_notifications;
    QList<RowsView *> m_rows;
    qsizetype m_firstQuery = 0; ///< The index in `m_rows` of the first query's view.
    QList<Mismatch> m_failures;
    QList<std::pair<QString, RowSet>> m_differingRows; ///< Computed from `m_failures`.
};

} // namespace flowbench::ui
