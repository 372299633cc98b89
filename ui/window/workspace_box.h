#pragma once

#include <QComboBox>

namespace flowbench::ui {

class Workbench;

/// Chooses where Run runs: Local, or a profile. Its last entry signs in.
class WorkspaceBox : public QComboBox {
    Q_OBJECT

public:
    explicit WorkspaceBox(Workbench &bench);

    void showPopup() override;

protected:
    void wheelEvent(QWheelEvent *event) override;

private:
    void list();
    void pick(int index);

    Workbench &m_bench;
};

} // namespace flowbench::ui
