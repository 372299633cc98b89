#pragma once

#include "core/databricks/cleanup/sweep.h"
#include "ui/databricks/remote_dialog.h"

class QCheckBox;

namespace flowbench::ui {

class TablePanel;

/// Lists what runs have left in a workspace. It offers to remove the items that are due only after listing them.
class LeftoversDialog : public RemoteDialog {
    Q_OBJECT

public:
    LeftoversDialog(Workbench &bench, LatestWork &work, QWidget *parent);

private:
    void forgetList();
    void start(bool isDryRun);
    void present(const QList<Leftover> &leftovers, bool isDryRun);

    QCheckBox *m_unexpired;
    QCheckBox *m_others;
    TablePanel *m_list;
    QPushButton *m_look;
    QPushButton *m_remove;
};

} // namespace flowbench::ui
