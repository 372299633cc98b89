#pragma once

#include "ui/databricks/remote_dialog.h"

namespace flowbench::ui {

/// Asks for the id or URL of a run on Databricks, and stays open until the window shows that run.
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
