#include "ui/state/workbench.h"

#include "ui/state/run_parts.h"
#include "ui/state/scenario_edits.h"

#include <QDir>

namespace flowbench::ui {

void Workbench::run()
{
    want({});
}

void Workbench::runAgain()
{
    if (m_kept || !canContinue())
        return;
    if (m_plan.stepCount() <= wholeRecord()->stepCount())
        m_document.edit(tr("Add a run"), addStep);
    want({Continuation{Continuation::Kind::Further, wholeRecord()->id}});
}

void Workbench::runTwice()
{
    want({.isTwice = true});
}

void Workbench::runChanged()
{
    if (isRemote())
        return;
    m_watcher.reload();
    want({m_runs.lastId().isEmpty() ? std::nullopt
                                    : std::optional(Continuation{Continuation::Kind::Changed, m_runs.lastId()})});
}

bool Workbench::canContinue() const
{
    return record() && !clientRun() && hasEnded(record()->result) && !m_runs.isRunning() && !isRemote()
           && !showsRemoteRun() && plan().scenario.runsTheSameAs(m_plan.scenario);
}

void Workbench::continueRun(Continuation continuation)
{
    if (continuation.run.isEmpty() && canContinue()) {
        continuation.run = wholeRecord()->id;
        continuation.step = plan().step;
    }
    if (!continuation.run.isEmpty())
        want({continuation});
}

void Workbench::want(const WantedRun &run)
{
    // These need the data of a sandbox.
    if (isRemote() && (run.continuation || run.isTwice))
        return;
    closeKeptRun();
    m_runWanted = run;
    startWantedRun();
}

void Workbench::startWantedRun()
{
    if (!m_runWanted || m_watcher.isLoading() || m_readingDefaults.isBusy() || m_rereading.isBusy())
        return;
    const WantedRun wanted = *std::exchange(m_runWanted, std::nullopt);
    if (m_runs.isRunning() || m_plan.scenario.job().isEmpty())
        return;
    if (m_stale || m_document.fault() || hasErrors(blockingProblems() + m_defaultsFault + m_plan.copy.diagnostics())) {
        emit runRefused();
        return;
    }
    if (isRemote()) {
        emit reviewRequested();
        return;
    }
    const Result<Debugging> debugging = m_debugger.prepare(m_plan.job.taskKeys());
    if (!debugging) {
        emit openFailed(debugging.error());
        return;
    }
    m_failureShown = false;
    m_followedStep = -1;
    m_runsTwice = wanted.isTwice;
    RunOptions options{wanted.continuation, *debugging};
    if (wanted.isTwice)
        options.twice.emplace();
    m_runs.start(m_plan.bundle, wanted.isTwice ? m_plan.scenario.twice() : m_plan.scenario, options);
}

void Workbench::compareTwice()
{
    // The open scenario lacks the second step, so the run is shown as it was kept.
    if (std::exchange(m_runsTwice, false) && m_runs.record()) {
        showKeptRun(m_runs.lastId());
        emit comparisonRequested(m_runs.lastId(), {});
    }
}

void Workbench::tellVerdict()
{
    const bool isAsSaved = !m_document.isModified() && m_runs.scenario() == m_plan.scenario
                           && m_runs.changes().isEmpty() && !m_runs.options().continuation;
    if (isAsSaved && (m_runs.record() || m_runs.error()))
        emit savedScenarioRan(m_document.path(), m_runs.record() ? &*m_runs.record() : nullptr);
}

void Workbench::showKeptRun(const QString &id)
{
    if (m_runs.isRunning() && m_runs.record() && m_runs.record()->id == id)
        return closeKeptRun();
    m_opening.start([id](const std::stop_token &) { return KeptView::load(id); },
                    [this](const Result<KeptView> &view) { adoptKept(view); });
}

void Workbench::adoptKept(const Result<KeptView> &view)
{
    if (!view) {
        emit openFailed(view.error());
        return;
    }
    m_following.abandon();
    m_kept = *view;
    emit keptRunChanged();
    replan();
    if (m_selection.isEmpty())
        select(pathToFirstFailure(partsOf(m_kept->run.record)));
}

void Workbench::closeKeptRun()
{
    m_following.abandon();
    if (std::exchange(m_kept, std::nullopt)) {
        emit keptRunChanged();
        replan();
    }
}

const RunRecord *Workbench::wholeRecord() const
{
    if (m_kept)
        return &m_kept->run.record;
    return m_runs.record() && m_runs.scenario().runsTheSameAs(m_plan.scenario) ? &*m_runs.record() : nullptr;
}

const RunRecord *Workbench::record() const
{
    const RunRecord *whole = wholeRecord();
    return whole && plan().step < whole->stepCount() ? &whole->step(plan().step) : nullptr;
}

bool Workbench::isRecordCurrent() const
{
    return record()
           && (m_kept || m_runs.isRunning() || (m_runs.scenario().runsLike(m_plan.scenario) && ranWhereChosen()));
}

void Workbench::followRun()
{
    const bool isFollowed = !m_failureShown && !m_kept;
    if (const RunRecord *whole = wholeRecord(); whole && isFollowed && whole->then.size() != m_followedStep)
        showStep(m_followedStep = whole->then.size());
    if (isFollowed) {
        const RunRecord *run = record();
        const QStringList failedTask = run ? pathToFirstFailure(partsOf(*run)) : QStringList();
        // Without a failed task, the cause is in the result of the whole run.
        const bool runFailed =
            run ? (!run->failures.isEmpty() || !run->machineFault.isEmpty()) && run->result != State::Canceled
                : m_runs.error() && m_runs.error()->kind != Error::Kind::Cancelled;
        if ((!failedTask.isEmpty() || runFailed) && !m_debugger.stop()) {
            m_failureShown = true;
            select(failedTask);
            emit failureSelected();
        }
    }
    emit resultsChanged();
}

void Workbench::followStop()
{
    if (const Debugger::Stop *stop = m_debugger.stop()) {
        closeKeptRun();
        if (m_plan.job.taskForKey(stop->task))
            select({stop->task});
        showSource({QDir(bundle().root).relativeFilePath(stop->frame().path), stop->frame().line});
    }
    emit resultsChanged();
}

} // namespace flowbench::ui
