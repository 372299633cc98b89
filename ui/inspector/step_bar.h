#pragma once

#include <QWidget>

class QComboBox;
class QToolButton;

namespace flowbench::ui {

class ScenarioDocument;
class ShownRun;

/// Chooses which of a scenario's runs the window shows and edits. Hidden while there is only one.
class StepBar : public QWidget {
    Q_OBJECT

public:
    StepBar(ScenarioDocument &document, ShownRun &shown);

private:
    void refresh();

    ScenarioDocument &m_document;
    ShownRun &m_shown;
    QComboBox *m_steps;
    QToolButton *m_remove;
};

} // namespace flowbench::ui
