#pragma once

#include "core/model/scenario/scenario.h"
#include "ui/common/latest_work.h"

#include <QWidget>

namespace flowbench::ui {

class Workbench;

/// The commands that open and save, with their dialogs. Any command that could lose unsaved edits asks first.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Workbench &bench, QWidget *window);

    /// Opens a bundle's folder or file, a scenario, or a run's archive.
    void open(const QString &path);
    void openJob(const Scenario &subject);
    void openSample();
    void chooseBundle();
    void chooseScenario();
    void chooseArchive();
    void newScenario();

    // save() and saveAs() return false if the user cancelled or the file could not be written.
    bool save();
    bool saveAs();
    void saveAsDefaults();
    [[nodiscard]] bool mayDropEdits();

private:
    [[nodiscard]] QString scenarioFolder() const;
    bool saveTo(const QString &path);

    Workbench &m_bench;
    QWidget *m_window;
    LatestWork m_copying;
};

} // namespace flowbench::ui
