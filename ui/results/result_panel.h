#pragma once

#include "ui/common/banner.h"

namespace flowbench::ui {

class RunSummary;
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
    RunSummary *m_summary;
};

} // namespace flowbench::ui
