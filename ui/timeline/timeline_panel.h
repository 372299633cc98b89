#pragma once

#include "ui/common/widgets.h"
#include "ui/timeline/time_lanes.h"

#include <QTimer>

namespace flowbench::ui {

class TextTableModel;
class Selection;
class ShownRun;

/// A Gantt chart of when each attempt and iteration of the run waited and worked.
class TimelinePanel : public Panel {
    Q_OBJECT

public:
    TimelinePanel(Selection &selection, ShownRun &shown);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void fitColumns();

    Selection &m_selection;
    ShownRun &m_shown;
    TimeLanes m_lanes;
    TextLabel *m_summary;
    QTableView *m_table;
    TextTableModel *m_model;
    QWidget *m_page;
    QTimer m_clock;
    bool m_presenting = false;
};

} // namespace flowbench::ui
