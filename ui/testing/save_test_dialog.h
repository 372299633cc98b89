#pragma once

#include "core/run/runner/test_proposal.h"
#include "ui/common/latest_work.h"
#include "ui/common/widgets.h"

#include <QDialog>

class QPushButton;
class QTreeWidget;

namespace flowbench::ui {

class Workbench;

/// Proposes expectations from the latest run, to tick. Accepting adds them to the scenario.
class SaveTestDialog : public QDialog {
    Q_OBJECT

public:
    /// `work` outlives it, so that closing waits for nothing.
    SaveTestDialog(Workbench &bench, LatestWork &work, QWidget *parent);

    void accept() override;

private:
    void present(const Result<QList<Proposal>> &proposals);
    void tickAll(bool isTicked);
    void showCount();
    [[nodiscard]] QList<Pin> tickedPins() const;

    Workbench &m_bench;
    RunRecord m_record;
    QList<Proposal> m_proposals;
    QLineEdit *m_name;
    Panel *m_panel;
    QTreeWidget *m_list;
    TextLabel *m_count;
    QPushButton *m_save;
};

} // namespace flowbench::ui
