#pragma once

#include <QWidget>

namespace flowbench::ui {

class Banner;
class CodeView;
class Workbench;

/// The scenario's YAML, editable and in step with the forms.
class ScenarioEditor : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioEditor(Workbench &bench);

private:
    void refresh();

    Workbench &m_bench;
    CodeView *m_view;
    Banner *m_fault;
    bool m_syncing = false;
};

} // namespace flowbench::ui
