#include "ui/window/menus.h"

#include "core/run/runner/attach.h"
#include "ui/common/dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/databricks/attach_dialog.h"
#include "ui/databricks/leftovers_dialog.h"
#include "ui/databricks/pages.h"
#include "ui/databricks/pull_dialog.h"
#include "ui/databricks/run_sheet.h"
#include "ui/databricks/sign_in_dialog.h"
#include "ui/results/details_tabs.h"
#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"
#include "ui/window/file_commands.h"

#include <QActionGroup>
#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>

namespace flowbench::ui {
namespace {

QString missingTable(Workbench &bench)
{
    const TaskRecord *part = bench.shown().selectedPart();
    return part && part->error && part->error->missing.kind == u"table" ? part->error->missing.name : QString();
}

void makeLocalScenario(Menus &menus)
{
    Workbench &bench = menus.parts.bench;
    const Result<Scenario> like = scenarioLike(bench.shown().keptRun()->record, bench.openBundle().bundle());
    if (!like)
        return reportFailure(&menus.parts.window, Menus::tr("No scenario was made."), like.error());
    if (!menus.parts.files.mayDropEdits())
        return;
    if (!bench.runs().isRunning())
        bench.choice().choose({});
    bench.selection().select({});
    bench.openBundle().openJob(*like);
    bench.document().edit(Menus::tr("Take the run's parameters"), [&](Scenario &scenario) {
        for (const QString &key : like->own.keys())
            scenario.set({key}, like->own[key]);
    });
}

void signIn(Menus &menus, const QString &profile)
{
    // A sign-in that another dialog asked for does not change the chosen workspace.
    QWidget *asker = QApplication::activeModalWidget();
    auto *dialog = new SignInDialog(menus.parts.bench, menus.signInWork, asker ? asker : &menus.parts.window, profile);
    QObject::connect(dialog, &SignInDialog::signedIn, &menus,
                     [&menus, isAsked = asker != nullptr](const ProfileSummary &signedIn) {
                         if (!isAsked && !menus.parts.bench.runs().isRunning())
                             menus.parts.bench.choice().choose(signedIn);
                     });
    dialog->open();
}

void addPageActions(Menus &menus, QMenu *menu)
{
    Workbench &bench = menus.parts.bench;
    const auto addPage = [&](const QString &name, const QString &text, const QString &caption,
                             const std::function<QUrl()> &page) {
        QAction *action =
            menus.add(menu, name + u"Action"_s, text, {}, Needs::Nothing, [page] { openInBrowser(page()); });
        action->setIcon(icon(u"cloud"_s, Tone::Accent));
        action->setIconText(caption);
        menus.enableIf(action, [action, page] {
            action->setToolTip(plainToolTip(page().toDisplayString()));
            return isWebPage(page());
        });
        menus.parts.details.addLink(action, name + u"Button"_s);
    };
    addPage(u"runPage"_s, Menus::tr("Open the &Run's Page"), Menus::tr("Run's page"),
            [&bench] { return QUrl(bench.shown().record() ? bench.shown().record()->pageUrl : QString()); });
    addPage(u"taskPage"_s, Menus::tr("Open the &Task's Page"), Menus::tr("Task's page"), [&bench] {
        return QUrl(bench.shown().selectedPart() ? bench.shown().selectedPart()->pageUrl : QString());
    });
}

void addWorkspaceMenu(Menus &menus, QMenu *databricks)
{
    WorkspaceChoice &choice = menus.parts.bench.choice();
    QMenu *menu = databricks->addMenu(Menus::tr("&Workspace"));
    menu->setObjectName(u"workspaceMenu"_s);
    menus.enableIf(menu->menuAction(), [&menus] { return !menus.parts.bench.runs().isRunning(); });
    auto *group = new QActionGroup(menu);
    const auto list = [menu, group, &choice] {
        menu->clear();
        for (const ProfileSummary &profile : QList{ProfileSummary()} + choice.profiles()) {
            const QString text =
                profile.name.isEmpty() ? Menus::tr("Local") : joinWithDots({profile.name, hostText(profile.host)});
            QAction *action =
                menu->addAction(withoutMnemonic(text), &choice, [&choice, profile] { choice.choose(profile); });
            action->setCheckable(true);
            action->setChecked(profile.name == choice.chosen().name);
            group->addAction(action);
        }
        if (!choice.fault().isEmpty())
            menu->addAction(withoutMnemonic(oneLine(choice.fault())))->setEnabled(false);
    };
    // Queued, since rebuilding the menu deletes the action that may have caused the signal.
    QObject::connect(&choice, &WorkspaceChoice::profilesChanged, menu, list, Qt::QueuedConnection);
    QObject::connect(&choice, &WorkspaceChoice::chosenChanged, menu, list, Qt::QueuedConnection);
    list();
}

} // namespace

void addDatabricksMenu(Menus &menus)
{
    Workbench &bench = menus.parts.bench;
    WorkspaceChoice &choice = bench.choice();
    QMainWindow *window = &menus.parts.window;
    QMenu *menu = window->menuBar()->addMenu(Menus::tr("Data&bricks"));
    QObject::connect(menu, &QMenu::aboutToShow, &choice, &WorkspaceChoice::readProfiles);
    addWorkspaceMenu(menus, menu);
    menus.add(menu, u"signInAction"_s, Menus::tr("&Sign In…"), {}, Needs::Nothing,
              [&menus, &choice] { signIn(menus, choice.chosen().name); });
    menu->addSeparator();
    addPageActions(menus, menu);
    QAction *output = menus.add(menu, u"deployOutputAction"_s, Menus::tr("Show the &Deploy's Output"), {},
                                Needs::Nothing, [&menus] { menus.parts.details.showActivity(); });
    menus.enableIf(output, [&bench] { return bench.runs().options().remote && !bench.runs().activityLog().isEmpty(); });
    menu->addSeparator();
    menus.add(menu, u"attachAction"_s, Menus::tr("&Attach to a Run…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, Needs::Nothing,
              [&menus, window] { (new AttachDialog(menus.parts.bench, menus.dialogWork, window))->open(); });
    QAction *like = menus.add(menu, u"localScenarioAction"_s, Menus::tr("&Make a Local Scenario"), {}, Needs::Nothing,
                              [&menus] { makeLocalScenario(menus); });
    menus.enableIf(like, [&bench] {
        return bench.openBundle().hasBundle() && bench.shown().keptRun() && bench.shown().keptRun()->record.isAttached;
    });
    menu->addSeparator();
    const auto pull = [&menus, window](const QString &table) {
        (new PullDialog(menus.parts.bench, menus.dialogWork, window, table))->open();
    };
    QAction *pulling = menus.add(menu, u"pullAction"_s, Menus::tr("&Pull a Table…"), {}, Needs::Nothing,
                                 [pull, &bench] { pull(missingTable(bench)); });
    menus.enableIf(pulling, [exporting = menus.action(u"exportAction"_s)] { return exporting->isEnabled(); });
    menus.add(menu, u"leftoversAction"_s, Menus::tr("&Leftovers…"), {}, Needs::Nothing,
              [&menus, window] { (new LeftoversDialog(menus.parts.bench, menus.dialogWork, window))->open(); });

    QObject::connect(&choice, &WorkspaceChoice::signInRequested, &menus,
                     [&menus](const QString &profile) { signIn(menus, profile); });
    QObject::connect(&choice, &WorkspaceChoice::pullRequested, &menus, pull);
    QObject::connect(&choice, &WorkspaceChoice::localScenarioRequested, like, &QAction::trigger);
    QObject::connect(&bench.launcher(), &Launcher::reviewRequested, &menus, [&menus, window] {
        if (const auto *open = window->findChild<RunSheet *>(); !open || !open->isVisible())
            (new RunSheet(menus.parts.bench, menus.reviewWork, window))->open();
    });
}

} // namespace flowbench::ui
