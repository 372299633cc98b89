#pragma once

#include "core/run/runner/runner.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace flowbench::ui {

/// The options of a run on Databricks: which code, on what compute, and where the run's own SQL and data go.
class RunOptionsForm : public QWidget {
    Q_OBJECT

public:
    /// `start` holds the initial values, and should have `remote` set.
    explicit RunOptionsForm(const RunOptions &start);

    [[nodiscard]] RunOptions options() const;
    /// Returns a message that names the missing input, or an empty string if the form is complete.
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
