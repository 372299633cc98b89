#include "ui/window/menus.h"

#include "ui/code/code_panel.h"
#include "ui/common/dialogs.h"
#include "ui/common/icons.h"
#include "ui/state/scenario_edits.h"
#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"
#include "ui/graph/graph_panel.h"
#include "ui/history/history_panel.h"
#include "ui/results/details_tabs.h"
#include "ui/triggers/trigger_panel.h"
#include "ui/window/file_commands.h"
#include "ui/window/job_area.h"

#include <QMainWindow>
#include <QMenuBar>

namespace flowbench::ui {

void Menus::addRunMenu()
{
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&Run"));
    m_run =
        add(menu, u"runAction"_s, tr("&Run"), Qt::CTRL | Qt::Key_R, Needs::Nothing, [this] { m_parts.bench.run(); });
    m_run->setIcon(icon(u"run"_s, Tone::Good));
    m_stop = add(menu, u"stopAction"_s, tr("&Stop"), Qt::CTRL | Qt::Key_Period, Needs::Nothing,
                 [this] { m_parts.bench.runs().stop(); });
    m_stop->setIcon(icon(u"stop"_s, Tone::Bad));
    addRerunActions(menu);
    add(menu, u"addStepAction"_s, tr("&Add a Further Run"), {}, Needs::Bundle, [this] {
        m_parts.bench.document().edit(tr("Add a run"), addStep);
        m_parts.bench.showStep(m_parts.bench.plan().stepCount() - 1);
    });
    menu->addSeparator();
    add(menu, u"triggersAction"_s, tr("Preview Tr&iggers"), Qt::CTRL | Qt::Key_G, Needs::Job,
        [this] { m_parts.jobArea.showTriggers(); });
    menu->addAction(m_parts.jobArea.triggers().switchAction());
}

void Menus::addRerunActions(QMenu *menu)
{
    Workbench &bench = m_parts.bench;
    menu->addSeparator();
    const qsizetype first = menu->actions().size();
    const auto addForTask = [&](const QString &objectName, const QString &text, const QKeySequence &key,
                                const Continuation &how) {
        QAction *action = add(menu, objectName, text, key, Needs::Nothing, [&bench, how] {
            bench.continueRun({how.kind, {}, {bench.selection().value(0)}, {}, how.withDependents});
        });
        m_conditions.append({action, [&bench] { return bench.canContinue() && bench.selectedTask(); }});
        m_parts.jobArea.graph().addToContextMenu(action);
        return action;
    };
    m_rerun = addForTask(u"rerunAction"_s, tr("R&e-run from This Task"), Qt::CTRL | Qt::Key_E, {});
    m_rerun->setIcon(icon(u"history"_s));
    m_rerun->setIconText(tr("Re-run from task"));
    QAction *watch = add(menu, u"watchAction"_s, tr("Re-run on Sa&ve"), {}, Needs::Bundle, [] {});
    watch->setCheckable(true);
    connect(watch, &QAction::toggled, &m_watch, &SaveWatch::setOn);
    connect(&bench.runs(), &RunController::earlierPointOffered, this, &Menus::offerEarlierPoint, Qt::QueuedConnection);

    menu->addSeparator();
    QAction *repair = add(menu, u"repairAction"_s, tr("Repair &Failed Tasks"), {}, Needs::Nothing,
                          [&bench] { bench.continueRun({Continuation::Kind::Repair}); });
    m_conditions.append({repair, [&bench] { return bench.canContinue() && bench.record()->result != State::Success; }});
    addForTask(u"repairTaskAction"_s, tr("Re&pair This Task"), {}, {Continuation::Kind::Repair});
    addForTask(u"repairBelowAction"_s, tr("Repair This Task and All &Below"), {},
               {.kind = Continuation::Kind::Repair, .withDependents = true});

    menu->addSeparator();
    QAction *twice = add(menu, u"runTwiceAction"_s, tr("Run &Twice and Compare"), {}, Needs::Nothing,
                         [&bench] { bench.runTwice(); });
    m_conditions.append({twice, [this] { return m_run->isEnabled(); }});
    m_runAgain = add(menu, u"runAgainAction"_s, tr("Run A&gain on This Data"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                     Needs::Nothing, [&bench] { bench.runAgain(); });
    m_runAgain->setIcon(icon(u"loop"_s));
    m_runAgain->setIconText(tr("Run again on this data"));

    QList<QAction *> actions = menu->actions().mid(first);
    actions.removeIf([](const QAction *action) { return action->isSeparator(); });
    keepLocal(menu, actions, tr("Local only: these need snapshots of the run's data"));
    connect(&bench.choice(), &WorkspaceChoice::chosenChanged, watch, [watch] { watch->setChecked(false); });
}

void Menus::offerEarlierPoint(const QString &reason, const QStringList &tasks)
{
    const QString question =
        tasks.isEmpty() ? tr("Run the whole job instead?")
                        : tr("Re-run from %1 instead? That is the nearest earlier point.").arg(tasks.join(u", "));
    Continuation earlier = m_parts.bench.runs().options().continuation.value_or(Continuation());
    earlier.tasks = tasks;
    if (ask(&m_parts.window, QMessageBox::Question, reason + u"\n\n"_s + question,
            QMessageBox::Yes | QMessageBox::Cancel)
        != QMessageBox::Yes)
        return;
    if (tasks.isEmpty())
        m_parts.bench.run();
    else
        m_parts.bench.continueRun(earlier);
}

void Menus::addDebugMenu()
{
    Debugger &debugger = m_parts.bench.debugger();
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&Debug"));
    const QList<QAction *> actions = m_parts.details.code().debugActions();
    menu->addAction(actions.first());
    add(menu, u"clearBreakpointsAction"_s, tr("&Remove All Breakpoints"), {}, Needs::Bundle,
        [&debugger] { debugger.clearBreakpoints(); });
    QAction *onErrors = add(menu, u"stopOnErrorsAction"_s, tr("Stop on Uncaught &Errors"), {}, Needs::Bundle, [] {});
    onErrors->setCheckable(true);
    connect(onErrors, &QAction::toggled, &debugger, &Debugger::setStopsOnErrors);
    keepLocal(menu, {actions.first(), onErrors}, tr("Local only: the debugger cannot reach a task on Databricks"));
    menu->addSeparator();
    menu->addActions(actions.mid(1));
}

void Menus::addHistoryMenu()
{
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("H&istory"));
    add(menu, u"historyAction"_s, tr("&Show Kept Runs"), Qt::CTRL | Qt::Key_H, Needs::Nothing, m_parts.showHistory);
    add(menu, u"importRunAction"_s, tr("Open an &Archive…"), {}, Needs::Nothing,
        [this] { m_parts.files.chooseArchive(); });
    QAction *close = add(menu, u"closeKeptAction"_s, tr("C&lose the Run"), QKeySequence::Close, Needs::Nothing,
                         [this] { m_parts.bench.closeKeptRun(); });
    m_conditions.append({close, [this] { return m_parts.bench.keptRun() != nullptr; }});
    menu->addSeparator();
    menu->addActions(m_parts.jobArea.history().runActions());
}

} // namespace flowbench::ui
