#pragma once

#include "ui/common/widgets.h"
#include "ui/inspector/form.h"

class QButtonGroup;
class QCheckBox;

namespace flowbench::ui {

class Workbench;

/// The widgets of one field. Its kind and id are fixed; the rest follows present().
class FieldRow : public QWidget {
    Q_OBJECT

public:
    FieldRow(const Field &field, Workbench &bench);

    [[nodiscard]] const Field &field() const { return m_field; }
    void present(const Field &field);

private:
    void addCaption(QBoxLayout &top);
    [[nodiscard]] QWidget *createEditor();
    [[nodiscard]] QWidget *createLineEdit();
    [[nodiscard]] QWidget *createChoice();
    void presentValue();
    void commit(const QString &value);
    void undoChange();

    Field m_field;
    Workbench &m_bench;
    SourceLink *m_link;
    QToolButton *m_reset;
    QToolButton *m_example;
    TextLabel *m_hint;
    TextLabel *m_problems;
    TextLabel *m_caption = nullptr;
    QLabel *m_icon = nullptr;
    TextLabel *m_fact = nullptr;
    QLineEdit *m_edit = nullptr;
    QCheckBox *m_switch = nullptr;
    QButtonGroup *m_choice = nullptr;
};

} // namespace flowbench::ui
