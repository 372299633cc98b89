#include "ui/common/icons.h"
#include "ui/common/wording.h"
#include "ui/graph/graph_panel.h"
#include "ui/navigator/navigator.h"
#include "ui/state/workbench.h"
#include "ui/window/command_palette.h"
#include "ui/window/job_area.h"
#include "ui/window/menus.h"

#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QTabWidget>

namespace flowbench::ui {
namespace {

using Entries = QList<CommandPalette::Entry>;

/// Returns the action's text without its mnemonic and ellipsis. Its own iconText() may be a different, shorter text.
QString plainTitle(const QAction &action)
{
    return QAction(action.text()).iconText().remove(u'…');
}

void addActionsOf(const QWidget &menu, const QString &place, Entries &entries)
{
    for (QAction *action : menu.actions()) {
        if (QMenu *inner = QMenu::menuInAction(action)) {
            emit inner->aboutToShow(); // Some menus fill themselves only on this signal.
            if (action->isEnabled())
                addActionsOf(*inner, plainTitle(*action), entries);
        } else if (action->isEnabled() && action->isVisible() && !action->text().isEmpty()) {
            entries.append({plainTitle(*action), place, action->shortcut().toString(QKeySequence::NativeText),
                            icon(action->isChecked() ? u"success"_s : u"step_over"_s, Tone::Muted),
                            [action = QPointer(action)] {
                                if (action)
                                    action->trigger();
                            }});
        }
    }
}

} // namespace

void showPalette(Menus &menus)
{
    Workbench &bench = menus.parts.bench;
    Entries entries;
    const auto add = [&](const QString &text, const QString &kind, const QString &iconName,
                         const std::function<void()> &perform) {
        entries.append({text, kind, {}, icon(iconName, Tone::Muted), perform});
    };
    Navigator &navigator = menus.parts.navigator;
    for (const QString &key : bench.openBundle().hasBundle() ? bench.openBundle().bundle().jobKeys() : QStringList())
        add(key, Menus::tr("Job"), u"job"_s, [&navigator, key] { emit navigator.jobRequested(key); });
    for (const QString &key :
         bench.openBundle().hasBundle() ? bench.openBundle().bundle().resourceKeys(u"pipelines"_s) : QStringList())
        add(key, Menus::tr("Pipeline"), u"pipeline"_s, [&navigator, key] { emit navigator.pipelineRequested(key); });
    for (const QString &path : bench.openBundle().watcher().scenarioFiles())
        add(scenarioStem(path), Menus::tr("Scenario"), u"scenario"_s,
            [&navigator, path] { emit navigator.scenarioRequested(path); });
    for (const Task &task : bench.shown().plan().job.tasks()) {
        add(task.key, Menus::tr("Task"), taskTypeLook(task.type).icon, [&menus, key = task.key] {
            menus.parts.jobArea.tabs().setCurrentWidget(&menus.parts.jobArea.graph());
            menus.parts.bench.selection().select({key});
            menus.parts.jobArea.graph().setFocus();
        });
    }
    addActionsOf(*menus.parts.window.menuBar(), {}, entries);
    (new CommandPalette(entries, &menus.parts.window))->show();
}

} // namespace flowbench::ui
