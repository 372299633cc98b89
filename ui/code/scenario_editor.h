#pragma once

#include <QWidget>

namespace flowbench::ui {

class Banner;
class CodeView;
class Navigation;
class ScenarioDocument;
class ShownRun;

/// An editor for the scenario's YAML, kept in sync with the inspector's forms.
class ScenarioEditor : public QWidget {
    Q_OBJECT

public:
    ScenarioEditor(ScenarioDocument &document, Navigation &navigation, ShownRun &shown);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void catchUp();

    ScenarioDocument &m_document;
    ShownRun &m_shown;
    CodeView *m_view;
    Banner *m_fault;
    bool m_isBehind = false; ///< The view is out of date. Updating it while hidden would slow every edit.
    bool m_syncing = false;
};

} // namespace flowbench::ui
