#pragma once

#include "ui/state/scenario_document.h"
#include "ui/state/selection.h"
#include "ui/state/shown_run.h"

#include <QAction>

namespace flowbench::ui {

/// The graph's actions on the selected task. Each is a checkable action that edits the scenario.
class TaskActions : public QObject {
    Q_OBJECT

public:
    /// The shortcuts work while `view` has the focus.
    TaskActions(ScenarioDocument &document, Selection &selection, ShownRun &shown, QWidget &view);

    [[nodiscard]] QList<QAction *> actions() const;

private:
    struct Switch {
        std::function<bool(const Task &)> fits;
        std::function<bool(const JobPlan &, const QString &key)> isOn;
        std::function<void(Scenario &, const QString &key, bool on)> set;
    };

    void add(const QString &objectName, const QString &text, const QKeySequence &key, const Switch &behaviour);
    void addSelection(const QString &objectName, const QString &text, const QKeySequence &key, const QString &pattern);
    void refresh();

    ScenarioDocument &m_document;
    Selection &m_selection;
    ShownRun &m_shown;
    QWidget &m_view;
    QList<std::pair<QAction *, Switch>> m_switches;
};

} // namespace flowbench::ui
