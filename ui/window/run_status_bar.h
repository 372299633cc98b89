#pragma once

#include "core/jobs/run_record.h"
#include "ui/common/latest_work.h"

#include <QStatusBar>
#include <QTimer>

class QProgressBar;

namespace flowbench::ui {

class TextLabel;
class Workbench;

/// The run's progress on the left, the engine's status on the right.
class RunStatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit RunStatusBar(Workbench &bench);

private:
    void refresh();
    void presentRecord(const RunRecord &run);
    void askEngine();
    void presentEngine(const EngineStatus &status);

    Workbench &m_bench;
    TextLabel *m_run;
    QProgressBar *m_progress;
    TextLabel *m_engine;
    QTimer m_clock;
    LatestWork m_asking;
};

} // namespace flowbench::ui
