#pragma once

#include "ui/debug/debugger.h"
#include "ui/state/bundle_watcher.h"
#include "ui/state/kept_view.h"
#include "ui/state/run_controller.h"
#include "ui/state/scenario_document.h"

namespace flowbench::ui {

class WorkspaceChoice;
class WorkspaceWatch;

/// What the window shows: a bundle, a scenario, the latest run or a kept one or another client's, and the selection.
/// Panels know it and not each other.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();

    /// Opens a folder or file of a bundle, a scenario file and the bundle around it, or a run's archive, in the
    /// background. It drops unsaved edits, so ask first.
    void open(const QString &path);
    /// Starts a new scenario for what `subject` runs, with the present target and variables. It drops unsaved edits
    /// too.
    void openJob(const Scenario &subject);
    /// Whether the scenario has edits that openJob() would not carry over.
    [[nodiscard]] bool hasEditsToLose() const;

    [[nodiscard]] bool hasBundle() const { return !bundle().root.isEmpty(); }
    [[nodiscard]] const Bundle &bundle() const { return m_plan.bundle; }
    /// That of the kept run while one is shown.
    [[nodiscard]] const JobPlan &plan() const { return m_kept ? m_kept->plan : m_plan; }
    /// The files no longer load, and bundle() is the last one that did.
    [[nodiscard]] bool isStale() const { return m_stale; }
    [[nodiscard]] const Diagnostics &loadProblems() const { return m_loadProblems; }
    /// The errors among those that keep the scenario from running.
    [[nodiscard]] Diagnostics blockingProblems() const;
    /// Of the bundle, the scenario and the latest run; errors first.
    [[nodiscard]] Diagnostics problems() const;

    /// Remembers whether the bundle's Python may run, and loads it again.
    [[nodiscard]] Result<> setTrusted(bool isTrusted);
    [[nodiscard]] BundleWatcher &watcher() { return m_watcher; }
    [[nodiscard]] ScenarioDocument &document() { return m_document; }
    [[nodiscard]] const ScenarioDocument &document() const { return m_document; }
    [[nodiscard]] RunController &runs() { return m_runs; }
    [[nodiscard]] Debugger &debugger() { return m_debugger; }
    [[nodiscard]] WorkspaceWatch &workspace() { return *m_workspace; }
    [[nodiscard]] WorkspaceChoice &choice() const { return *m_choice; }
    /// Whether Run would run on Databricks. The run that is shown may be from anywhere.
    [[nodiscard]] bool isRemote() const { return m_plan.isRemote; }
    [[nodiscard]] bool showsRemoteRun() const { return wholeRecord() && wholeRecord()->isRemote(); }

    /// Shows it in place of the scenario and its latest run, which stay as they are.
    void showKeptRun(const QString &id);
    void closeKeptRun();
    [[nodiscard]] const KeptRun *keptRun() const { return m_kept ? &m_kept->run : nullptr; }
    /// Follows a run of the local workspace's lasting sandbox. It counts as a kept run, whose record may still change.
    void showClientRun(qint64 runId);
    /// Likewise any run on Databricks, which is also kept. closeKeptRun() ends the following.
    void attach(const QString &profile, const QString &idOrUrl);
    [[nodiscard]] const ClientRun *clientRun() const { return m_kept && m_kept->client ? &*m_kept->client : nullptr; }
    /// Whether the window's own run goes on, or another client's that is shown.
    [[nodiscard]] bool showsProgress() const;

    /// Waits for a reload that is under way, so that the run has the latest edit. For Databricks it only asks for the
    /// review, which may end in runRemotely().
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
    /// Goes on with today's code and scenario. Without a `run`, from the run and the step that are shown.
    void continueRun(Continuation continuation);
    void showStep(qsizetype step);
    /// The kept run that is shown, else the latest run if it is of the job that is shown, else null.
    [[nodiscard]] const RunRecord *wholeRecord() const;
    /// Its part for the step that is shown; null until the run has reached that step.
    [[nodiscard]] const RunRecord *record() const;
    /// Whether record() is of a run that is going on, or of the scenario as it is now, whatever that expects, on
    /// the chosen workspace.
    [[nodiscard]] bool isRecordCurrent() const;

    /// `path` is a task's key, then the keys of parts inside it; empty selects the job.
    void select(const QStringList &path);
    [[nodiscard]] const QStringList &selection() const { return m_selection; }
    [[nodiscard]] const Task *selectedTask() const { return plan().job.taskForKey(m_selection.value(0)); }
    [[nodiscard]] const TaskRecord *selectedRecord() const;
    /// The selected iteration or child task, else the selected task.
    [[nodiscard]] const TaskRecord *selectedPart() const;

    void showSource(const SourceLocation &location);

signals:
    void bundleOpened();
    void openFailed(const flowbench::Error &error);
    void bundleChanged();
    void keptRunChanged();
    /// Without `after`, of the first two steps of `before`.
    void comparisonRequested(const QString &before, const QString &after);
    /// Follows bundleChanged() and every edit.
    void planChanged();
    void selectionChanged();
    /// The run or the selection changed.
    void resultsChanged();
    /// Run was asked for, but problems() stand in its way.
    void runRefused();
    /// A scenario has been run whole, as its file has it. Null if the run could not start, or was lost.
    void savedScenarioRan(const QString &path, const flowbench::RunRecord *record);
    void reviewRequested();
    void attachFailed(const flowbench::Error &error);
    void failureSelected();
    /// The scenario's `given` wants the user's attention.
    void dataRequested();
    void expectationAdded();
    /// Some or all of what was to be expected cannot be.
    void expectationLeftOut(const QString &reason);
    void sourceRequested(const flowbench::SourceLocation &location);
    void scenarioLineRequested(int line);

private:
    struct Opened;
    struct WantedRun {
        std::optional<Continuation> continuation;
        bool isTwice = false;
    };

    [[nodiscard]] static Result<Opened> read(const QString &path, const QString &openRoot, const std::stop_token &stop);
    void adopt(const Opened &opened);
    void adoptReloaded(const Bundle &bundle);
    void followScenarioFile();
    void followDefaults();
    void checkInBackground();
    void startWantedRun();
    void want(const WantedRun &run);
    void adoptKept(const Result<KeptView> &view);
    void adoptFollowed(const KeptView &view);
    void followChoice();
    void reviewInBackground();
    [[nodiscard]] bool ranWhereChosen() const;
    void followStop();
    void compareTwice();
    void tellVerdict();
    void replan();
    void followRun();
    [[nodiscard]] Scenario newScenarioFor(const Scenario &subject) const;

    BundleWatcher m_watcher;
    ScenarioDocument m_document;
    Debugger m_debugger;
    RunController m_runs;
    WorkspaceWatch *m_workspace;
    WorkspaceChoice *m_choice;
    std::optional<KeptView> m_kept;
    JobPlan m_plan;
    Diagnostics m_loadProblems;
    QStringList m_selection;
    bool m_stale = false;
    std::optional<Diagnostics> m_findings; ///< What loading found, less what is silenced, and what the checks add.
    Diagnostics m_defaultsFault;
    std::optional<WantedRun> m_runWanted;
    bool m_runsTwice = false;
    qsizetype m_followedStep = 0;
    bool m_failureShown = false;
    bool m_isReviewDue = false;
    LatestWork m_opening;
    LatestWork m_rereading;
    LatestWork m_readingDefaults;
    LatestWork m_checking;
    LatestWork m_reviewing;
    LatestWork m_warmUp;
    LatestWork m_following;
};

} // namespace flowbench::ui
