#pragma once

#include "ui/common/widgets.h"
#include "ui/timeline/time_lanes.h"

#include <QTimer>

namespace flowbench::ui {

class TextTableModel;
class Workbench;

/// When each attempt and iteration of the run waited and worked.
class TimelinePanel : public Panel {
    Q_OBJECT

public:
    explicit TimelinePanel(Workbench &bench);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void fitColumns();

    Workbench &m_bench;
    TimeLanes m_lanes;
    TextLabel *m_summary;
    QTableView *m_table;
    TextTableModel *m_model;
    QWidget *m_page;
    QTimer m_clock;
    bool m_presenting = false;
};

} // namespace flowbench::ui
