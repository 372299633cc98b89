#pragma once

#include <QWidget>

class QComboBox;
class QLineEdit;
class QTabWidget;
class QTreeWidget;
class QTreeWidgetItem;

namespace flowbench::ui {

class Debugger;
class RowsView;
class TextLabel;

/// Beside the code of a stopped task: its stack and variables, an expression to evaluate, and a frame's rows.
class DebugPane : public QWidget {
    Q_OBJECT

public:
    explicit DebugPane(Debugger &debugger);

    /// Continue and the steps.
    [[nodiscard]] const QList<QAction *> &stepActions() const { return m_steps; }

private:
    void refresh();
    void listScope();
    void listVariables(int reference, QTreeWidgetItem *parent);
    void evaluate();
    void showRows();
    void tell(const QString &text, bool isError);

    Debugger &m_debugger;
    QList<QAction *> m_steps;
    QComboBox *m_stack;
    QTabWidget *m_tabs;
    QTreeWidget *m_variables;
    RowsView *m_rows;
    QLineEdit *m_expression;
    TextLabel *m_answer;
    int m_listing = 0; ///< Counts how often the variables were cleared, which ends the items that a reply is for.
};

} // namespace flowbench::ui
