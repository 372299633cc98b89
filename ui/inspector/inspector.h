#pragma once

#include <QWidget>

class QTabWidget;

namespace flowbench::ui {

class FormView;
class TextLabel;
class Workbench;

/// The forms that edit the scenario: one for the selected task and one for the job.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workbench &bench);

    [[nodiscard]] QAction *resetAction() const { return m_reset; }
    [[nodiscard]] QSize sizeHint() const override { return {310, 400}; }

private:
    void refresh();
    void askForMissingValues();

    Workbench &m_bench;
    QTabWidget *m_tabs;
    FormView *m_task;
    FormView *m_job;
    TextLabel *m_changes;
    QAction *m_reset;
    bool m_jobHasErrors = false;
};

} // namespace flowbench::ui
