#pragma once

#include "ui/state/run_list.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QLineEdit;
class QTableView;

namespace flowbench::ui {

class BarChart;
class HistoryActions;
class HistoryModel;
class Panel;
class TextLabel;
class Navigation;
class ShownRun;

/// The History tab: a search, a table of runs and tasks, a chart of durations, and the retention limits.
class HistoryPanel : public QWidget {
    Q_OBJECT

public:
    HistoryPanel(Navigation &navigation, ShownRun &shown);

    [[nodiscard]] QList<QAction *> runActions() const;

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    [[nodiscard]] QBoxLayout *createFilters();
    [[nodiscard]] QBoxLayout *createFooter();
    [[nodiscard]] RunFilter filter() const;
    [[nodiscard]] QStringList taskColumns() const;
    void follow();
    void present();
    void chart();

    ShownRun &m_shown;
    RunList m_list;
    QLineEdit *m_search;
    QComboBox *m_scope;
    QComboBox *m_status;
    QCheckBox *m_pinned;
    Panel *m_body;
    QTableView *m_table;
    HistoryModel *m_model;
    HistoryActions *m_actions = nullptr;
    TextLabel *m_chartTitle;
    BarChart *m_chart;
    TextLabel *m_usage;
};

} // namespace flowbench::ui
