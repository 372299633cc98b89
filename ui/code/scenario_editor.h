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

protected:
    void showEvent(QShowEvent *event) override;

private:
    void catchUp();

    Workbench &m_bench;
    CodeView *m_view;
    Banner *m_fault;
    bool m_isBehind = false; ///< Laying out text that nobody sees would slow every edit.
    bool m_syncing = false;
};

} // namespace flowbench::ui
