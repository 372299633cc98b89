#pragma once

#include "ui/state/shown_run.h"

namespace flowbench::ui {

/// Starts the open scenario's runs. Each waits for a reload that is under way, so that it has the latest edit.
class Launcher : public QObject {
    Q_OBJECT

public:
    Launcher(OpenBundle &bundle, const Planner &planner, ScenarioDocument &document, ShownRun &shown,
             RunController &runs, WorkspaceChoice &choice, Debugger &debugger);

    /// For Databricks it only asks for the review, which may end in runRemotely().
    void run();
    void runRemotely(const RunOptions &options, const RunController::Variant &variant);
    /// Adds a run to the scenario, unless it has one that has not run yet, and runs that on the latest run's data.
    void runAgain();
    /// Runs it twice on the same data, and then asks for the comparison.
    void runTwice();
    /// Re-runs the latest run from the tasks that have changed.
    void runChanged();
    /// Whether the run that is shown has ended, is of the open scenario's job, and is local, as the next would be.
    [[nodiscard]] bool canContinue() const;
    /// Goes on with the present code and scenario. Without a `run`, it goes on from the run and the step that are
    /// shown.
    void continueRun(Continuation continuation);

signals:
    /// A run was asked for, but the bundle or the scenario has errors.
    void refused();
    void failed(const flowbench::Error &error);
    void reviewRequested();
    void comparisonRequested(const QString &before, const QString &after);
    /// A scenario has been run whole, as its file has it. Null if the run could not start, or was lost.
    void savedScenarioRan(const QString &path, const flowbench::RunRecord *record);

private:
    struct WantedRun {
        std::optional<Continuation> continuation;
        bool isTwice = false;
    };

    void want(const WantedRun &run);
    void startWantedRun();
    void compareTwice();
    void tellVerdict();

    OpenBundle &m_bundle;
    const JobPlan &m_plan;
    const Planner &m_planner;
    ScenarioDocument &m_document;
    ShownRun &m_shown;
    RunController &m_runs;
    WorkspaceChoice &m_choice;
    Debugger &m_debugger;
    std::optional<WantedRun> m_runWanted;
    bool m_runsTwice = false;
};

} // namespace flowbench::ui
