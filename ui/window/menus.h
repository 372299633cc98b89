#pragma once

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
    QTabWidget &details;
    QList<QDockWidget *> docks;
    std::function<void()> resetLayout;
};

/// Fills the menu bar and the toolbar, and enables each action while it can be used.
class Menus : public QObject {
    Q_OBJECT

public:
    explicit Menus(const WindowParts &parts);

private:
    enum class Needs { Nothing, Bundle };

    QAction *add(QMenu *menu, const QString &objectName, const QString &text, const QKeySequence &key, Needs needs,
                 const std::function<void()> &perform);
    void addFileMenu();
    void addRecentMenu(QMenu *file);
    void addEditMenu();
    void addViewMenu();
    void addTabActions(QMenu *view, QTabWidget &tabs, int &number);
    void addThemeMenu(QMenu *view);
    void addRunMenu();
    void addHelpMenu();
    void fillToolBar();
    void refresh();

    WindowParts m_parts;
    QList<QAction *> m_needingBundle;
    QAction *m_trust = nullptr;
    QAction *m_save = nullptr;
    QAction *m_undo = nullptr;
    QAction *m_redo = nullptr;
    QAction *m_run = nullptr;
    QAction *m_runAgain = nullptr;
    QAction *m_saveDefaults = nullptr;
    QAction *m_stop = nullptr;
};

} // namespace flowbench::ui
