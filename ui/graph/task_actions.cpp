#include "ui/graph/task_actions.h"

#include "core/model/scenario/values.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/state/scenario_edits.h"

namespace flowbench::ui {
namespace {

bool isEnabledInBundle(const Task &task)
{
    return !task.disabled;
}

} // namespace

TaskActions::TaskActions(ScenarioDocument &document, Selection &selection, ShownRun &shown, QWidget &view)
    : QObject(&view), m_document(document), m_selection(selection), m_shown(shown), m_view(view)
{
    add(u"toggleTaskAction"_s, tr("Task &Enabled"), Qt::Key_Space,
        {isEnabledInBundle, [](const JobPlan &plan, const QString &key) { return !disablesTask(plan.scenario, key); },
         setTaskEnabled});
    for (const bool outcome : {true, false}) {
        add(outcome ? u"forceTrueAction"_s : u"forceFalseAction"_s, outcome ? tr("Force &True") : tr("Force &False"),
            outcome ? Qt::Key_T : Qt::Key_F,
            {&Task::isCondition,
             [=](const JobPlan &plan, const QString &key) { return forcedOutcome(plan.scenario, key) == outcome; },
             [=](Scenario &scenario, const QString &key, bool on) {
                 forceOutcome(scenario, key, on ? std::optional(outcome) : std::nullopt);
             }});
    }
    add(u"stubAction"_s, tr("&Stub"), Qt::Key_S,
        {[](const Task &task) { return !task.isCondition(); },
         [](const JobPlan &plan, const QString &key) { return stubsTask(plan.scenario, key); }, setStubbed});
    addSelection(u"onlyThisAction"_s, tr("Run Onl&y This"), Qt::Key_O, u"%1"_s);
    addSelection(u"upToHereAction"_s, tr("Run U&p to Here"), Qt::Key_U, u"+%1"_s);
    addSelection(u"fromHereAction"_s, tr("Run from &Here"), Qt::Key_H, u"%1+"_s);
    connect(&shown, &ShownRun::planChanged, this, &TaskActions::refresh);
    connect(&selection, &Selection::changed, this, &TaskActions::refresh);
    refresh();
}

QList<QAction *> TaskActions::actions() const
{
    QList<QAction *> all;
    for (const auto &[action, behaviour] : m_switches)
        all.append(action);
    return all;
}

void TaskActions::add(const QString &objectName, const QString &text, const QKeySequence &key, const Switch &behaviour)
{
    QAction *action = m_view.addAction(text, key);
    action->setObjectName(objectName);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, action, set = behaviour.set](bool on) {
        const QString task = m_selection.path().value(0);
        m_document.edit(joinWithDots({action->iconText(), withoutMnemonic(task)}),
                        [&](Scenario &scenario) { set(scenario, task, on); });
    });
    m_switches.append({action, behaviour});
}

void TaskActions::addSelection(const QString &objectName, const QString &text, const QKeySequence &key,
                               const QString &pattern)
{
    add(objectName, text, key,
        {isEnabledInBundle,
         [pattern](const JobPlan &plan, const QString &task) {
             return textsOf(plan.scenario.at(plan.inStep({u"only"_s}))) == QStringList{pattern.arg(task)};
         },
         [this, pattern](Scenario &scenario, const QString &task, bool on) {
             setList(scenario, m_shown.plan().inStep({u"only"_s}),
                     listNode(on ? QStringList{pattern.arg(task)} : QStringList()).items());
         }});
}

void TaskActions::refresh()
{
    const Task *task = m_shown.selectedTask();
    for (const auto &[action, behaviour] : std::as_const(m_switches)) {
        action->setEnabled(task && behaviour.fits(*task) && m_shown.isEditable());
        action->setChecked(action->isEnabled() && behaviour.isOn(m_shown.plan(), task->key));
    }
}

} // namespace flowbench::ui
