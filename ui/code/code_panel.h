#pragma once

#include "ui/code/task_source.h"
#include "ui/common/latest_work.h"
#include "ui/common/widgets.h"

#include <QFileSystemWatcher>

namespace flowbench::ui {

class CodeView;
class DebugPane;
class Workbench;

/// The selected task's code, or the file that a link leads to. It follows the file as it is edited.
class CodePanel : public Panel {
    Q_OBJECT

public:
    explicit CodePanel(Workbench &bench);

    /// For the menu: toggling a breakpoint, and the steps.
    [[nodiscard]] QList<QAction *> debugActions() const;

private:
    void followSelection();
    void load();
    void showBreakpoints();
    void present(const SourceText &source);

    Workbench &m_bench;
    QWidget *m_page;
    TextLabel *m_fileName;
    CodeView *m_view;
    DebugPane *m_debug;
    QAction *m_toggle;
    QString m_pythonPath; ///< Of the file on show, if it can have breakpoints.
    std::optional<SourceLocation> m_linked;
    SourceLocation m_failure;
    QFileSystemWatcher m_file;
    LatestWork m_reading;
};

} // namespace flowbench::ui
