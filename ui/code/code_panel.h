#pragma once

#include "ui/code/task_source.h"
#include "ui/common/latest_work.h"
#include "ui/common/widgets.h"

#include <QFileSystemWatcher>

namespace flowbench::ui {

class CodeView;
class Workbench;

/// The selected task's code, or the file that a link leads to. It follows the file as it is edited.
class CodePanel : public Panel {
    Q_OBJECT

public:
    explicit CodePanel(Workbench &bench);

private:
    void followSelection();
    void load();
    void present(const SourceText &source);

    Workbench &m_bench;
    QWidget *m_page;
    TextLabel *m_fileName;
    CodeView *m_view;
    std::optional<SourceLocation> m_linked;
    SourceLocation m_failure;
    QFileSystemWatcher m_file;
    LatestWork m_reading;
};

} // namespace flowbench::ui
