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
#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"
#include "ui/results/details_tabs.h"
#include "ui/window/file_commands.h"

#include <QActionGroup>
#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>

namespace flowbench::ui {
namespace {

QString missingTable(const Workbench &bench)
{
    const TaskRecord *part = bench.selectedPart();
    return part && part->error && part->error->missing.kind == u"table" ? part->error->missing.name : QString();
}

} // namespace

void Menus::addDatabricksMenu()
{
    Workbench &bench = m_parts.bench;
    WorkspaceChoice &choice = bench.choice();
    QMainWindow *window = &m_parts.window;
    QMenu *menu = window->menuBar()->addMenu(tr("Data&bricks"));
    connect(menu, &QMenu::aboutToShow, &choice, &WorkspaceChoice::readProfiles);
    addWorkspaceMenu(menu);
    add(menu, u"signInAction"_s, tr("&Sign In…"), {}, Needs::Nothing,
        [this, &choice] { signIn(choice.chosen().name); });
    menu->addSeparator();
    addPageActions(menu);
    QAction *output = add(menu, u"deployOutputAction"_s, tr("Show the &Deploy's Output"), {}, Needs::Nothing,
                          [this] { m_parts.details.showActivity(); });
    m_conditions.append(
        {output, [&bench] { return bench.runs().options().remote && !bench.runs().activityLog().isEmpty(); }});
    menu->addSeparator();
    add(menu, u"attachAction"_s, tr("&Attach to a Run…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, Needs::Nothing,
        [this, window] { (new AttachDialog(m_parts.bench, m_dialogWork, window))->open(); });
    QAction *like = add(menu, u"localScenarioAction"_s, tr("&Make a Local Scenario"), {}, Needs::Nothing,
                        [this] { makeLocalScenario(); });
    m_conditions.append(
        {like, [&bench] { return bench.hasBundle() && bench.keptRun() && bench.keptRun()->record.isAttached; }});
    menu->addSeparator();
    const auto pull = [this, window](const QString &table) {
        (new PullDialog(m_parts.bench, m_dialogWork, window, table))->open();
    };
    QAction *pulling = add(menu, u"pullAction"_s, tr("&Pull a Table…"), {}, Needs::Nothing,
                           [pull, &bench] { pull(missingTable(bench)); });
    m_conditions.append({pulling, [this] { return m_export->isEnabled(); }});
    add(menu, u"leftoversAction"_s, tr("&Leftovers…"), {}, Needs::Nothing,
        [this, window] { (new LeftoversDialog(m_parts.bench, m_dialogWork, window))->open(); });

    connect(&choice, &WorkspaceChoice::signInRequested, this, &Menus::signIn);
    connect(&choice, &WorkspaceChoice::pullRequested, this, pull);
    connect(&choice, &WorkspaceChoice::localScenarioRequested, like, &QAction::trigger);
    connect(&bench, &Workbench::reviewRequested, this, [this, window] {
        if (const auto *open = window->findChild<RunSheet *>(); !open || !open->isVisible())
            (new RunSheet(m_parts.bench, m_reviewWork, window))->open();
    });
}

void Menus::addWorkspaceMenu(QMenu *databricks)
{
    WorkspaceChoice &choice = m_parts.bench.choice();
    QMenu *menu = databricks->addMenu(tr("&Workspace"));
    menu->setObjectName(u"workspaceMenu"_s);
    m_conditions.append({menu->menuAction(), [this] { return !m_parts.bench.runs().isRunning(); }});
    auto *group = new QActionGroup(menu);
    const auto list = [menu, group, &choice] {
        menu->clear();
        for (const ProfileSummary &profile : QList{ProfileSummary()} + choice.profiles()) {
            const QString text = profile.name.isEmpty() ? tr("Local") : dotted({profile.name, hostText(profile.host)});
            QAction *action =
                menu->addAction(withoutMnemonic(text), &choice, [&choice, profile] { choice.choose(profile); });
            action->setCheckable(true);
            action->setChecked(profile.name == choice.chosen().name);
            group->addAction(action);
        }
        if (!choice.fault().isEmpty())
            menu->addAction(withoutMnemonic(oneLine(choice.fault())))->setEnabled(false);
    };
    // Queued, since one of these actions may be the cause.
    connect(&choice, &WorkspaceChoice::profilesChanged, menu, list, Qt::QueuedConnection);
    connect(&choice, &WorkspaceChoice::chosenChanged, menu, list, Qt::QueuedConnection);
    list();
}

void Menus::addPageActions(QMenu *menu)
{
    const Workbench &bench = m_parts.bench;
    const auto addPage = [&](const QString &name, const QString &text, const QString &caption,
                             const std::function<QUrl()> &page) {
        QAction *action = add(menu, name + u"Action"_s, text, {}, Needs::Nothing, [page] { openInBrowser(page()); });
        action->setIcon(icon(u"cloud"_s, Tone::Accent));
        action->setIconText(caption);
        m_conditions.append({action, [action, page] {
                                 action->setToolTip(plainToolTip(page().toDisplayString()));
                                 return isWebPage(page());
                             }});
        m_parts.details.addLink(action, name + u"Button"_s);
    };
    addPage(u"runPage"_s, tr("Open the &Run's Page"), tr("Run's page"),
            [&bench] { return QUrl(bench.record() ? bench.record()->pageUrl : QString()); });
    addPage(u"taskPage"_s, tr("Open the &Task's Page"), tr("Task's page"),
            [&bench] { return QUrl(bench.selectedPart() ? bench.selectedPart()->pageUrl : QString()); });
}

void Menus::signIn(const QString &profile)
{
    // Another dialog that needs the sign-in leaves the workspace box alone.
    QWidget *asker = QApplication::activeModalWidget();
    auto *dialog = new SignInDialog(m_parts.bench, m_signInWork, asker ? asker : &m_parts.window, profile);
    connect(dialog, &SignInDialog::signedIn, this, [this, isAsked = asker != nullptr](const ProfileSummary &signedIn) {
        if (!isAsked && !m_parts.bench.runs().isRunning())
            m_parts.bench.choice().choose(signedIn);
    });
    dialog->open();
}

void Menus::makeLocalScenario()
{
    Workbench &bench = m_parts.bench;
    const Result<Scenario> like = scenarioLike(bench.keptRun()->record, bench.bundle());
    if (!like)
        return reportFailure(&m_parts.window, tr("No scenario was made."), like.error());
    if (!m_parts.files.mayDropEdits())
        return;
    if (!bench.runs().isRunning())
        bench.choice().choose({});
    bench.select({});
    bench.openJob(*like);
    bench.document().edit(tr("Take the run's parameters"), [&](Scenario &scenario) {
        for (const QString &key : like->own.keys())
            scenario.set({key}, like->own[key]);
    });
}

} // namespace flowbench::ui
