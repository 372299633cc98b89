#pragma once

#include "ui/common/banner.h"

class QSplitter;

namespace flowbench::ui {

class DbtView;
class ErrorActions;
class LogView;
class NotebookView;
class PipelineView;
class RowsView;
class TextTableModel;
class Workbench;

/// Shows the result of one task or iteration in a form that suits its type. For a loop or a child run, it lists the
/// parts and shows the selected one beside the list, in a nested TaskResultView.
class TaskResultView : public QWidget {
    Q_OBJECT

public:
    /// `depth` is the number of keys in the selection's path that lead to the record that this view shows.
    TaskResultView(Workbench &bench, qsizetype depth);

    void present(const QString &name, const TaskRecord &task);

private:
    [[nodiscard]] JsonPath recordPath() const;
    void addExpectActions();
    void presentBody(const TaskRecord &task);
    void presentParts(const TaskRecord &task);
    void pickPart();

    Workbench &m_bench;
    qsizetype m_depth;
    QStringList m_path;
    QStringList m_partKeys;
    bool m_presenting = false;
    Banner *m_banner;
    ErrorActions *m_errorActions;
    Panel *m_body;
    TextLabel *m_note;
    RowsView *m_rows;
    NotebookView *m_notebook;
    LogView *m_printed;
    QSplitter *m_split;
    QTableView *m_partsTable;
    TextTableModel *m_iterations;
    TextTableModel *m_childTasks;
    // These views are created when they are first needed.
    PipelineView *m_pipeline = nullptr;
    DbtView *m_dbt = nullptr;
    TaskResultView *m_inner = nullptr;
};

} // namespace flowbench::ui
