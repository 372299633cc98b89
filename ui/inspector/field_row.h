#pragma once

#include "ui/common/widgets.h"
#include "ui/inspector/form.h"

class QButtonGroup;
class QCheckBox;
class QPlainTextEdit;

namespace flowbench::ui {

class RowGrid;
class Navigation;
class ScenarioDocument;

/// The widgets of one field. Its kind and id are fixed, and present() updates everything else.
class FieldRow : public QWidget {
    Q_OBJECT

public:
    FieldRow(const Field &field, ScenarioDocument &document, Navigation &navigation);

    [[nodiscard]] const Field &field() const { return m_field; }
    void present(const Field &field);
    void focusEditor();

signals:
    /// A section was clicked.
    void toggled();

private:
    void addCaption(QBoxLayout &top);
    [[nodiscard]] QWidget *createEditor();
    [[nodiscard]] QWidget *createLineEdit();
    [[nodiscard]] QWidget *createChoice();
    [[nodiscard]] QWidget *createLines();
    [[nodiscard]] QWidget *createFold();
    void presentValue();
    void presentText();
    void commit(const QString &value);
    void undoChange();

    Field m_field;
    ScenarioDocument &m_document;
    SourceLink *m_link;
    QToolButton *m_reset;
    QToolButton *m_example;
    TextLabel *m_hint;
    TextLabel *m_problems;
    TextLabel *m_caption = nullptr;
    QLabel *m_icon = nullptr;
    QLabel *m_verdictIcon = nullptr;
    TextLabel *m_verdict = nullptr;
    TextLabel *m_fact = nullptr;
    QLineEdit *m_edit = nullptr;
    QPlainTextEdit *m_lines = nullptr;
    RowGrid *m_grid = nullptr;
    QToolButton *m_fold = nullptr;
    QCheckBox *m_switch = nullptr;
    QButtonGroup *m_choice = nullptr;
    std::optional<QString> m_shownValue; ///< The value that the editor shows, perhaps in another spelling.
    bool m_isTyping = false;
};

} // namespace flowbench::ui
