#pragma once

#include "core/results/record/run_record.h"
#include "ui/common/latest_work.h"

#include <QStatusBar>
#include <QTimer>

class QProgressBar;

namespace flowbench::ui {

class TextLabel;
class RunController;
class ShownRun;
class WorkspaceChoice;
class WorkspaceWatch;

/// The run's progress on the left, and on the right the engine's status or the workspace on Databricks.
class RunStatusBar : public QStatusBar {
    Q_OBJECT

public:
    RunStatusBar(WorkspaceChoice &choice, WorkspaceWatch &workspace, RunController &runs, ShownRun &shown);

private:
    void refresh();
    void presentRecord(const RunRecord &run);
    /// Returns the host of the shown run, or else of the next run. It is empty for the local workspace.
    [[nodiscard]] QString remoteHost() const;
    void askEngine();
    void presentEngine(const EngineStatus &status);

    WorkspaceChoice &m_choice;
    WorkspaceWatch &m_workspace;
    RunController &m_runs;
    ShownRun &m_shown;
    TextLabel *m_run;
    QProgressBar *m_progress;
    TextLabel *m_engine;
    TextLabel *m_remote;
    QTimer m_clock;
    LatestWork m_asking;
};

} // namespace flowbench::ui
