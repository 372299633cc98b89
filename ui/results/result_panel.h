#pragma once

#include "ui/common/banner.h"

namespace flowbench::ui {

class TablePanel;
class TaskResultView;
class Workbench;

/// The result of the selected task or, without one, of the whole run.
class ResultPanel : public Panel {
    Q_OBJECT

public:
    explicit ResultPanel(Workbench &bench);

    void refresh();

private:
    void presentRun(const RunRecord &run);
    void presentError(const Error &error);

    Workbench &m_bench;
    TaskResultView *m_task;
    QWidget *m_run;
    Banner *m_verdict;
    TablePanel *m_mismatches;
    TablePanel *m_tables;
};

} // namespace flowbench::ui
