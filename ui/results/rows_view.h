#pragma once

#include "core/jobs/run_record.h"
#include "ui/common/widgets.h"

namespace flowbench::ui {

class RowsModel;

/// A query's rows, to sort, filter, copy and export.
class RowsView : public QWidget {
    Q_OBJECT

public:
    RowsView();

    void setRows(const RowSet &rows);
    /// The height at which up to `rowCount` rows show without scrolling.
    [[nodiscard]] int heightForRows(int rowCount) const;

private:
    void showCount();
    void exportCsv();

    RowsModel *m_model;
    QTableView *m_table;
    QLineEdit *m_filter;
    TextLabel *m_count;
};

} // namespace flowbench::ui
