#pragma once

#include "ui/debug/debugger.h"
#include "ui/state/kept_view.h"
#include "ui/state/planner.h"
#include "ui/state/run_controller.h"
#include "ui/state/selection.h"

namespace flowbench::ui {

/// The job and the run that the panels show, and what can be done with them. That is the open scenario with its latest
/// run, unless a kept run, an attached one or another client's has taken its place.
class ShownRun : public QObject {
    Q_OBJECT

public:
    ShownRun(Planner &planner, const RunController &runs, Selection &selection, const WorkspaceChoice &choice,
             const Debugger &debugger, LatestWork &opening);

    // These four leave the open scenario and its latest run as they are, and close() goes back to them.
    void showKeptRun(const QString &id);
    void showArchive(const QString &path);
    /// Follows a run that another client has started in the local workspace.
    void showClientRun(qint64 runId);
    /// Follows any run on Databricks, and keeps it.
    void attach(const QString &profile, const QString &idOrUrl);
    void close();
    void showStep(qsizetype step);

    [[nodiscard]] const JobPlan &plan() const { return m_kept ? m_kept->plan : m_planner.plan(); }
    /// With all its steps. Null when the open scenario's job has not run.
    [[nodiscard]] const RunRecord *wholeRecord() const;
    /// Its part for the step that is shown; null until the run has reached that step.
    [[nodiscard]] const RunRecord *record() const;
    /// The scenario as it was when the run started.
    [[nodiscard]] const Scenario &scenarioAsRun() const { return m_kept ? m_kept->plan.scenario : m_runs.scenario(); }
    /// The code and settings that a run had. Null for the window's own latest run, which has those of the open bundle.
    [[nodiscard]] const KeptRun *keptRun() const { return m_kept ? &m_kept->run : nullptr; }
    /// Null unless something other than Flowbench started the run.
    [[nodiscard]] const ClientRun *clientRun() const { return m_kept && m_kept->client ? &*m_kept->client : nullptr; }
    [[nodiscard]] const Task *selectedTask() const { return plan().job.taskForKey(m_selection.path().value(0)); }
    [[nodiscard]] const TaskRecord *selectedRecord() const;
    /// The selected iteration or child task, or else the selected task.
    [[nodiscard]] const TaskRecord *selectedPart() const;

    /// Whether plan() is that of the open scenario, so that the forms and menus may change it.
    [[nodiscard]] bool isEditable() const { return !m_kept; }
    /// A run that Flowbench did not start has no scenario, no copy and no verdict.
    [[nodiscard]] bool hasScenario() const { return !clientRun(); }
    [[nodiscard]] bool isRemote() const { return wholeRecord() && wholeRecord()->isRemote(); }
    /// Whether the run's data is kept, so that it can be queried and a run can go on from it.
    [[nodiscard]] bool hasSnapshots() const { return hasScenario() && !isRemote(); }
    /// Whether the window is still running it, or about to.
    [[nodiscard]] bool isLive() const { return !m_kept && m_runs.isRunning(); }
    /// Whether the window's own run goes on, or another client's that is shown.
    [[nodiscard]] bool isInProgress() const;
    /// Whether record() still describes plan(): no edit since the run would change it, and it ran where Run would.
    [[nodiscard]] bool isCurrent() const;
    /// Whether the window's latest run was on the workspace that is chosen now.
    [[nodiscard]] bool ranWhereChosen() const;

signals:
    /// A kept, attached or other client's run was shown or closed, or the workspace has lost it.
    void replaced();
    void planChanged();
    /// The record, the plan, the problems or the selection changed.
    void changed();
    void failureSelected();
    void loadFailed(const flowbench::Error &error);
    void attachFailed(const flowbench::Error &error);

private:
    void adoptKept(const Result<KeptView> &view);
    void adoptFollowed(const KeptView &view);
    void followPlan();
    void followRun();

    Planner &m_planner;
    const RunController &m_runs;
    Selection &m_selection;
    const WorkspaceChoice &m_choice;
    const Debugger &m_debugger;
    LatestWork &m_opening;
    std::optional<KeptView> m_kept;
    qsizetype m_followedStep = 0;
    bool m_failureShown = false;
    LatestWork m_following;
};

} // namespace flowbench::ui
