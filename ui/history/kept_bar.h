#pragma once

#include <QWidget>

namespace flowbench::ui {

class Banner;
class OpenBundle;
class ShownRun;
class WorkspaceChoice;

/// A banner that says that the panels show a kept run or another client's run, with a button to close that run.
class KeptBar : public QWidget {
    Q_OBJECT

public:
    KeptBar(OpenBundle &openBundle, WorkspaceChoice &choice, ShownRun &shown);

private:
    void refresh();

    OpenBundle &m_openBundle;
    ShownRun &m_shown;
    Banner *m_banner;
    QWidget *m_buttons;
    QWidget *m_makeLocal;
};

} // namespace flowbench::ui
