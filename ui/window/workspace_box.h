#pragma once

#include <QComboBox>

namespace flowbench::ui {

class RunController;
class WorkspaceChoice;

/// Chooses where Run runs: Local, or a profile. Its last entry signs in.
class WorkspaceBox : public QComboBox {
    Q_OBJECT

public:
    WorkspaceBox(WorkspaceChoice &choice, RunController &runs);

    void showPopup() override;

protected:
    void wheelEvent(QWheelEvent *event) override;

private:
    void list();
    void pick(int index);

    WorkspaceChoice &m_choice;
    RunController &m_runs;
};

} // namespace flowbench::ui
