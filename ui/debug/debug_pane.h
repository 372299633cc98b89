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

/// The pane beside a stopped task's code: its stack, its variables, an expression field and a data frame's rows.
class DebugPane : public QWidget {
    Q_OBJECT

public:
    explicit DebugPane(Debugger &debugger);

    /// Returns the actions Continue, Step Over, Step Into and Step Out.
    [[nodiscard]] const QList<QAction *> &stepActions() const { return m_steps; }

private:
    void refresh();
    void listScope();
    void listVariables(int reference, QTreeWidgetItem *parent);
    void evaluate();
    void showRows();
    void showAnswer(const QString &text, bool isError);

    Debugger &m_debugger;
    QList<QAction *> m_steps;
    QComboBox *m_stack;
    QTabWidget *m_tabs;
    QTreeWidget *m_variables;
    RowsView *m_rows;
    QLineEdit *m_expression;
    TextLabel *m_answer;
    int m_listing = 0; ///< Incremented when the variables are cleared, so that replies for deleted items are ignored.
};

} // namespace flowbench::ui
