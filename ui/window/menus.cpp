#include "ui/window/menus.h"

#include "ui/common/dialogs.h"
#include "ui/common/icons.h"
#include "ui/state/folder_defaults.h"

#include "ui/state/settings.h"
#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"
#include "ui/graph/graph_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/navigator/navigator.h"
#include "ui/results/details_tabs.h"
#include "ui/window/application.h"
#include "ui/window/bundle_tool_bar.h"
#include "ui/window/file_commands.h"
#include "ui/window/job_area.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QTabWidget>

namespace flowbench::ui {
namespace {

/// Opens the dock that holds `panel`, if it is in one, and gives the panel the focus.
void reveal(QWidget &panel)
{
    for (QWidget *above = &panel; above; above = above->parentWidget()) {
        if (auto *dock = qobject_cast<QDockWidget *>(above)) {
            dock->show();
            dock->raise();
        }
    }
    panel.setFocus(Qt::ShortcutFocusReason);
}

/// A dock is moved by its title bar, which otherwise only takes room.
void showTitleBars(const QList<QDockWidget *> &docks, bool shown)
{
    for (QDockWidget *dock : docks) {
        const std::unique_ptr<QWidget> earlier(dock->titleBarWidget());
        dock->setTitleBarWidget(shown ? nullptr : new QWidget);
    }
}

} // namespace

Menus::Menus(const WindowParts &parts) : QObject(&parts.window), m_parts(parts), m_watch(parts.bench)
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addRunMenu();
    addDebugMenu();
    addTestMenu();
    addHistoryMenu();
    addDatabricksMenu();
    addHelpMenu();
    fillToolBar();
    connect(&parts.bench, &Workbench::resultsChanged, this, &Menus::refresh);
    refresh();
}

QAction *Menus::add(QMenu *menu, const QString &objectName, const QString &text, const QKeySequence &key, Needs needs,
                    const std::function<void()> &perform)
{
    QAction *action = menu->addAction(text, key, this, perform);
    action->setObjectName(objectName);
    if (!key.isEmpty())
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
    if (needs != Needs::Nothing)
        (needs == Needs::Job ? m_needingJob : m_needingBundle).append(action);
    return action;
}

void Menus::keepLocal(QMenu *menu, const QList<QAction *> &actions, const QString &reason)
{
    auto *note = new QAction(icon(u"info"_s, Tone::Muted), reason, menu);
    note->setEnabled(false);
    note->setVisible(false);
    menu->insertAction(actions.first(), note);
    m_localOnly += actions;
    connect(&m_parts.bench.choice(), &WorkspaceChoice::chosenChanged, note,
            [this, note] { note->setVisible(m_parts.bench.isRemote()); });
}

void Menus::addFileMenu()
{
    FileCommands &files = m_parts.files;
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&File"));
    add(menu, u"openBundleAction"_s, tr("&Open Bundle…"), QKeySequence::Open, Needs::Nothing,
        [&files] { files.chooseBundle(); });
    addRecentMenu(menu);
    add(menu, u"sampleAction"_s, tr("&Try the Sample"), {}, Needs::Nothing, [&files] { files.openSample(); });
    add(menu, u"reloadAction"_s, tr("Re&load Bundle"), Qt::Key_F5, Needs::Bundle,
        [this] { m_parts.bench.watcher().reload(); });
    m_trust = add(menu, u"trustAction"_s, tr("Trust Its &Python Code"), {}, Needs::Nothing, [this] {
        if (const Result<> kept = m_parts.bench.setTrusted(m_trust->isChecked()); !kept)
            reportFailure(&m_parts.window, tr("The answer was not saved."), kept.error());
    });
    m_trust->setCheckable(true);
    menu->addSeparator();
    add(menu, u"newScenarioAction"_s, tr("&New Scenario"), QKeySequence::New, Needs::Bundle,
        [&files] { files.newScenario(); });
    add(menu, u"openScenarioAction"_s, tr("Open S&cenario…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, Needs::Nothing,
        [&files] { files.chooseScenario(); });
    m_save =
        add(menu, u"saveAction"_s, tr("&Save Scenario"), QKeySequence::Save, Needs::Bundle, [&files] { files.save(); });
    m_save->setIcon(icon(u"save"_s));
    m_save->setIconText(tr("Save scenario"));
    add(menu, u"saveAsAction"_s, tr("Save Scenario &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, Needs::Bundle,
        [&files] { files.saveAs(); });
    m_saveDefaults = add(menu, u"saveDefaultsAction"_s, tr("Save as Folder &Defaults…"), {}, Needs::Nothing,
                         [&files] { files.saveAsDefaults(); });
    menu->addAction(m_parts.jobArea.graph().exportAction());
    menu->addSeparator();
    add(menu, u"quitAction"_s, tr("&Quit"), Qt::CTRL | Qt::Key_Q, Needs::Nothing, [this] { m_parts.window.close(); });
}

void Menus::addRecentMenu(QMenu *file)
{
    QMenu *menu = file->addMenu(tr("&Recent Bundles"));
    connect(file, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString &root : m_parts.settings.recentBundles())
            menu->addAction(withoutMnemonic(root), this, [this, root] { m_parts.files.open(root); });
        menu->setEnabled(!menu->isEmpty());
    });
}

void Menus::addEditMenu()
{
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&Edit"));
    const auto addStep = [menu](QAction *action, const QString &name, const QString &text,
                                QKeySequence::StandardKey key) {
        action->setObjectName(name + u"Action"_s);
        action->setShortcuts(key);
        action->setIcon(icon(name));
        action->setIconText(text);
        action->setToolTip(text); // By default it would hold a name from the bundle.
        menu->addAction(action);
        return action;
    };
    const QUndoStack &history = m_parts.bench.document().history();
    m_undo = addStep(history.createUndoAction(this), u"undo"_s, tr("Undo"), QKeySequence::Undo);
    m_redo = addStep(history.createRedoAction(this), u"redo"_s, tr("Redo"), QKeySequence::Redo);
    // What they change has to be on show.
    for (const QAction *action : {m_undo, m_redo})
        connect(action, &QAction::triggered, &m_parts.bench, &Workbench::closeKeptRun);
    menu->addSeparator();
    menu->addActions(m_parts.jobArea.graph().taskActions());
    menu->addAction(m_parts.inspector.resetAction());
    menu->addSeparator();
    add(menu, u"findTaskAction"_s, tr("Fi&nd Task"), QKeySequence::Find, Needs::Job,
        [this] { reveal(*m_parts.jobArea.tabs().cornerWidget()); });
    add(menu, u"filterAction"_s, tr("F&ilter Jobs and Scenarios"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, Needs::Bundle,
        [this] { reveal(m_parts.navigator); });
}

void Menus::addViewMenu()
{
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&View"));
    add(menu, u"paletteAction"_s, tr("Command Pa&lette…"), Qt::CTRL | Qt::Key_K, Needs::Nothing,
        [this] { showPalette(); });
    menu->addSeparator();
    addTabActions(menu, m_parts.jobArea.tabs(), 4, Qt::CTRL);
    addTabActions(menu, m_parts.details, m_parts.details.count(), Qt::ALT);
    add(menu, u"inspectorAction"_s, tr("I&nspector"), Qt::CTRL | Qt::Key_I, Needs::Job,
        [this] { reveal(m_parts.inspector); });
    menu->addSeparator();
    menu->addActions(m_parts.jobArea.graph().depthActions());
    menu->addActions(m_parts.jobArea.graph().zoomActions());
    m_needingJob += m_parts.jobArea.graph().zoomActions();
    menu->addSeparator();

    QMenu *panels = menu->addMenu(tr("&Panels"));
    m_needingJob.append(panels->menuAction());
    for (const QDockWidget *dock : m_parts.docks)
        panels->addAction(dock->toggleViewAction());
    panels->addSeparator();
    QAction *unlock = panels->addAction(tr("&Unlock for Moving"));
    unlock->setObjectName(u"unlockPanelsAction"_s);
    unlock->setCheckable(true);
    connect(unlock, &QAction::toggled, this, [this](bool unlocked) { showTitleBars(m_parts.docks, unlocked); });
    showTitleBars(m_parts.docks, false);
    add(panels, u"resetLayoutAction"_s, tr("&Reset Layout"), {}, Needs::Job, m_parts.resetLayout);
    addThemeMenu(menu);
    addLanguageMenu(menu);
}

void Menus::addTabActions(QMenu *view, QTabWidget &tabs, int count, Qt::Modifier modifier)
{
    for (int i = 0; i < count; ++i) {
        const QKeySequence key(modifier | Qt::Key(Qt::Key_1 + i));
        add(view, tabs.widget(i)->objectName() + u"Action"_s, tabs.tabText(i), key, Needs::Job, [&tabs, i] {
            tabs.setCurrentIndex(i);
            reveal(*tabs.currentWidget());
        });
    }
    view->addSeparator();
}

void Menus::addThemeMenu(QMenu *view)
{
    QMenu *menu = view->addMenu(tr("&Theme"));
    auto *group = new QActionGroup(this);
    const auto addTheme = [&](Theme theme, const QString &objectName, const QString &text) {
        QAction *action = add(menu, objectName, text, {}, Needs::Nothing, [this, theme] {
            m_parts.settings.setTheme(theme);
            applyTheme(theme);
        });
        action->setCheckable(true);
        action->setChecked(theme == m_parts.settings.theme());
        group->addAction(action);
    };
    addTheme(Theme::System, u"systemThemeAction"_s, tr("&System"));
    addTheme(Theme::Light, u"lightThemeAction"_s, tr("&Light"));
    addTheme(Theme::Dark, u"darkThemeAction"_s, tr("&Dark"));
}

void Menus::addLanguageMenu(QMenu *view)
{
    QMenu *menu = view->addMenu(tr("L&anguage"));
    auto *group = new QActionGroup(this);
    for (const QString &language : QStringList{QString()} + languages()) {
        // Qt calls plain English American.
        const QString name = language == u"en" ? u"English"_s : QLocale(language).nativeLanguageName();
        QAction *action = add(menu, language + u"LanguageAction"_s, language.isEmpty() ? tr("&System") : name, {},
                              Needs::Nothing, [this, language] {
                                  m_parts.settings.setLanguage(language);
                                  ask(&m_parts.window, QMessageBox::Information,
                                      tr("The language changes when Flowbench starts again."), QMessageBox::Ok);
                              });
        action->setCheckable(true);
        action->setChecked(language == m_parts.settings.language());
        group->addAction(action);
    }
}

void Menus::addHelpMenu()
{
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&Help"));
    add(menu, u"aboutAction"_s, tr("&About Flowbench"), {}, Needs::Nothing, [this] {
        ask(&m_parts.window, QMessageBox::Information,
            tr("Flowbench %1\n\nTests Databricks Lakeflow jobs on your own machine.\nFree software under the GNU GPL, "
               "version 3 or later.")
                .arg(QCoreApplication::applicationVersion()),
            QMessageBox::Close);
    });
}

void Menus::fillToolBar()
{
    BundleToolBar &bar = m_parts.toolBar;
    bar.addButton(m_run, u"runButton"_s, Qt::ToolButtonTextBesideIcon);
    bar.addButton(m_stop, u"stopButton"_s, Qt::ToolButtonTextBesideIcon);
    bar.addLocalButton(m_rerun, u"rerunButton"_s);
    bar.addLocalButton(m_runAgain, u"runAgainButton"_s);
    bar.addStretch();
    bar.addButton(m_undo, u"undoButton"_s, Qt::ToolButtonIconOnly);
    bar.addButton(m_redo, u"redoButton"_s, Qt::ToolButtonIconOnly);
    bar.addButton(m_save, u"saveButton"_s, Qt::ToolButtonTextBesideIcon);
    bar.addButton(m_saveTest, u"saveAsTestButton"_s, Qt::ToolButtonTextBesideIcon);
    bar.addButton(m_export, u"exportButton"_s, Qt::ToolButtonTextOnly);
}

void Menus::refresh()
{
    m_trust->setEnabled(m_parts.bench.bundle().trust != Bundle::Trust::NotNeeded);
    m_trust->setChecked(m_parts.bench.bundle().trust == Bundle::Trust::Given);
    Workbench &bench = m_parts.bench;
    const bool isLive = !bench.keptRun();
    for (QAction *action : m_needingJob)
        action->setEnabled(bench.hasBundle() || !isLive);
    for (QAction *action : m_needingBundle)
        action->setEnabled(bench.hasBundle() && isLive);
    m_run->setEnabled(!bench.document().scenario().job().isEmpty() && !bench.runs().isRunning());
    m_runAgain->setEnabled(isLive && bench.canContinue());
    m_saveDefaults->setEnabled(isLive && !shareableKeys(bench.plan().scenario).isEmpty());
    for (const auto &[action, holds] : std::as_const(m_conditions))
        action->setEnabled(holds());
    for (QAction *action : bench.isRemote() ? m_localOnly : QList<QAction *>())
        action->setEnabled(false);
    m_stop->setEnabled(bench.runs().isRunning() && !bench.runs().isStopping());
}

} // namespace flowbench::ui
