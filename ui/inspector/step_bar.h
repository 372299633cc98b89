#pragma once

#include <QWidget>

class QComboBox;
class QToolButton;

namespace flowbench::ui {

class Workbench;

/// Chooses which of a scenario's runs the window shows and edits. Hidden while there is only one.
class StepBar : public QWidget {
    Q_OBJECT

public:
    explicit StepBar(Workbench &bench);

private:
    void refresh();

    Workbench &m_bench;
    QComboBox *m_steps;
    QToolButton *m_remove;
};

} // namespace flowbench::ui
