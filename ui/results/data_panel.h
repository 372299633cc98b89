#pragma once

#include "ui/common/latest_work.h"
#include "ui/common/widgets.h"

class QPlainTextEdit;
class QPushButton;

namespace flowbench {
class KeptTables;
struct RunRecord;
} // namespace flowbench

namespace flowbench::ui {

class RowsView;
class TablePanel;
class ExpectationEditor;
class Selection;
class ShownRun;

/// The tables and files that the selected task, or else the whole run, read and wrote, and a console for SQL on the
/// run's data.
class DataPanel : public Panel {
    Q_OBJECT

public:
    DataPanel(Selection &selection, ShownRun &shown, ExpectationEditor &expectations);

    void refresh();

private:
    void showPicked();
    void followPlace(const RunRecord &run);
    void runQuery();

    Selection &m_selection;
    ShownRun &m_shown;
    ExpectationEditor &m_expectations;
    QWidget *m_content;
    QWidget *m_console;
    TablePanel *m_uses;
    TextLabel *m_schema;
    QPlainTextEdit *m_sql;
    QPushButton *m_run;
    Panel *m_answer;
    RowsView *m_rows;
    QStringList m_names;
    QString m_answered; ///< The query whose rows are shown.
    TextLabel *m_moment;
    QStringList m_place; ///< The run id, step and task key that `m_tables` was made for.
    std::shared_ptr<KeptTables> m_tables;
    LatestWork m_query;
};

} // namespace flowbench::ui
