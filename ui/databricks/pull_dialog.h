#pragma once

#include "core/databricks/remote/pull.h"
#include "ui/databricks/remote_dialog.h"

class QSpinBox;

namespace flowbench::ui {

/// Saves some rows of a real table as a fixture, and adds the fixture to the scenario's `given`.
class PullDialog : public RemoteDialog {
    Q_OBJECT

public:
    /// `missing` is the table that a run lacked, if any.
    PullDialog(Workbench &bench, LatestWork &work, QWidget *parent, const QString &missing);

private:
    void start();
    void give(const QString &name, const PulledTable &pulled);

    QString m_missing;
    QLineEdit *m_table = nullptr;
    QSpinBox *m_limit;
    QLineEdit *m_warehouse = nullptr;
};

} // namespace flowbench::ui
