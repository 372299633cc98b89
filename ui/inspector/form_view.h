#pragma once

#include "ui/inspector/field_row.h"

class QScrollArea;

namespace flowbench::ui {

class ShownRun;

/// Shows a form. It reuses the rows whose fields remain, so an edit or a reload does not interrupt typing.
class FormView : public Panel {
public:
    FormView(const QString &objectName, const QString &accessibleName, ScenarioDocument &document,
             Navigation &navigation, ShownRun &shown);

    /// An empty form shows `hint`.
    void present(const Form &form, const QString &hint);
    void focusFirstProblem();

private:
    void showRows();
    [[nodiscard]] Form unfolded(const Form &form);

    ScenarioDocument &m_document;
    Navigation &m_navigation;
    ShownRun &m_shown;
    QScrollArea *m_scroll;
    QBoxLayout *m_layout;
    QList<FieldRow *> m_rows;
    Form m_form;
    QHash<QString, bool> m_isOpen; ///< By section id. A section is added once it is clicked or opens by itself.
};

} // namespace flowbench::ui
