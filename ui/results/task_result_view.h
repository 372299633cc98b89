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

/// What one task or iteration gave, in the form that fits it. The selected part of a loop or child run is shown
/// beside their list, by another view of this kind.
class TaskResultView : public QWidget {
    Q_OBJECT

public:
    /// `depth` is the number of the selection's steps that lead to the record that this view shows.
    TaskResultView(Workbench &bench, qsizetype depth);

    void present(const QString &name, const TaskRecord &task);

private:
    [[nodiscard]] JsonPath recordPath() const;
    void offerExpecting();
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
    // Made when they are first needed.
    PipelineView *m_pipeline = nullptr;
    DbtView *m_dbt = nullptr;
    TaskResultView *m_inner = nullptr;
};

} // namespace flowbench::ui
