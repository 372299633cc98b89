#pragma once

#include "ui/common/latest_work.h"
#include "ui/state/save_watch.h"

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;
class QTabWidget;

namespace flowbench::ui {

class BundleToolBar;
class DetailsTabs;
class FileCommands;
class Inspector;
class JobArea;
class Navigator;
class Settings;
class Workbench;

struct WindowParts {
    QMainWindow &window;
    Workbench &bench;
    FileCommands &files;
    Settings &settings;
    BundleToolBar &toolBar;
    JobArea &jobArea;
    Navigator &navigator;
    Inspector &inspector;
    DetailsTabs &details;
    QList<QDockWidget *> docks;
    std::function<void()> resetLayout;
    std::function<void()> showHistory;
};

/// Fills the menu bar and the toolbar, and enables each action while it can be used.
class Menus : public QObject {
    Q_OBJECT

public:
    explicit Menus(const WindowParts &parts);

private:
    /// `Job` is met by a kept run too. `Bundle` is not met while one is shown.
    enum class Needs { Nothing, Job, Bundle };

    QAction *add(QMenu *menu, const QString &objectName, const QString &text, const QKeySequence &key, Needs needs,
                 const std::function<void()> &perform);
    void addFileMenu();
    void addRecentMenu(QMenu *file);
    void addEditMenu();
    void addViewMenu();
    void addTabActions(QMenu *view, QTabWidget &tabs, int count, Qt::Modifier modifier);
    void addThemeMenu(QMenu *view);
    void addLanguageMenu(QMenu *view);
    void showPalette();
    void addRunMenu();
    void addRerunActions(QMenu *menu);
    void offerEarlierPoint(const QString &reason, const QStringList &tasks);
    void addDebugMenu();
    void addTestMenu();
    void addHistoryMenu();
    void addDatabricksMenu();
    void addWorkspaceMenu(QMenu *databricks);
    void addPageActions(QMenu *menu);
    void signIn(const QString &profile);
    void makeLocalScenario();
    /// While Databricks is chosen they are disabled, and the menu says why.
    void keepLocal(QMenu *menu, const QList<QAction *> &actions, const QString &reason);
    void addHelpMenu();
    void fillToolBar();
    void refresh();

    WindowParts m_parts;
    QList<QAction *> m_needingJob;
    QList<QAction *> m_needingBundle;
    QList<std::pair<QAction *, std::function<bool()>>> m_conditions;
    QList<QAction *> m_localOnly;
    QAction *m_rerun = nullptr;
    SaveWatch m_watch;
    QAction *m_trust = nullptr;
    QAction *m_save = nullptr;
    QAction *m_undo = nullptr;
    QAction *m_redo = nullptr;
    QAction *m_run = nullptr;
    QAction *m_runAgain = nullptr;
    QAction *m_saveDefaults = nullptr;
    QAction *m_stop = nullptr;
    QAction *m_saveTest = nullptr;
    QAction *m_export = nullptr;
    LatestWork m_dialogWork;
    LatestWork m_reviewWork;
    LatestWork m_signInWork;
};

} // namespace flowbench::ui
