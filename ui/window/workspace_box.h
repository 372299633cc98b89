#pragma once

#include <QComboBox>

namespace flowbench::ui {

class RunController;
class WorkspaceChoice;

/// The combo box that chooses where to run: Local, or a profile. Its last entry opens the sign-in dialog.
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
