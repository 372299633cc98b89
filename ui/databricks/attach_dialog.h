#pragma once

#include "ui/databricks/remote_dialog.h"

namespace flowbench::ui {

/// Asks for a run on Databricks, and stays until the window shows it.
class AttachDialog : public RemoteDialog {
    Q_OBJECT

public:
    AttachDialog(Workbench &bench, LatestWork &work, QWidget *parent);

private:
    void start();

    bool m_isWaiting = false;
    QLineEdit *m_run = nullptr;
};

} // namespace flowbench::ui
