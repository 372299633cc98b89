#pragma once

#include "core/run/runner/runner.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace flowbench::ui {

/// How to run on Databricks: which code, on what compute, and where the run's own SQL and data go.
class RunOptionsForm : public QWidget {
    Q_OBJECT

public:
    /// `start` has `remote`.
    explicit RunOptionsForm(const RunOptions &start);

    [[nodiscard]] RunOptions options() const;
    /// What has still to be entered; empty when nothing has.
    [[nodiscard]] QString lack() const;
    void useWhatIsDeployed();

signals:
    void changed();

private:
    enum class Compute { Own, SingleNode, Cluster };

    [[nodiscard]] Compute compute() const;
    void refresh();

    RemoteOptions m_start;
    QComboBox *m_code;
    QComboBox *m_compute;
    QComboBox *m_performance;
    QLineEdit *m_cluster;
    QLineEdit *m_catalog;
    QLineEdit *m_warehouse;
};

} // namespace flowbench::ui
