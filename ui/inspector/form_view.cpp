#include "ui/inspector/form_view.h"

#include "ui/inspector/fields.h"
#include "ui/state/navigation.h"
#include "ui/state/scenario_document.h"
#include "ui/state/shown_run.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace flowbench::ui {

FormView::FormView(const QString &objectName, const QString &accessibleName, ScenarioDocument &document,
                   Navigation &navigation, ShownRun &shown)
    : m_document(document), m_navigation(navigation), m_shown(shown),
      m_scroll(named(new QScrollArea, objectName + u"Scroll"_s, accessibleName)), m_layout(column(new QWidget, 9))
{
    named(this, objectName, accessibleName);
    m_layout->setContentsMargins(12, 12, 12, 12);
    m_layout->addStretch(1);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setWidget(m_layout->parentWidget());
    m_scroll->widget()->setBackgroundRole(QPalette::Base);
    addWidget(m_scroll);

    // A kept run's fields are disabled, but their text must stay readable.
    connect(&shown, &ShownRun::replaced, this, [this] {
        QPalette readable;
        if (m_shown.keptRun()) {
            for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText})
                readable.setColor(QPalette::Disabled, role, toneColor(Tone::Muted));
        }
        m_scroll->widget()->setPalette(readable);
    });
}

void FormView::present(const Form &form, const QString &hint)
{
    m_form = form;
    showRows();
    if (form.isEmpty())
        showHint(hint);
    else
        setCurrentWidget(m_scroll);
}

Form FormView::unfolded(const Form &form)
{
    Form shown;
    for (Field field : form) {
        if (field.kind == Field::Kind::Section) {
            if (showsError(field) || (field.value == u"true" && !m_isOpen.contains(field.id)))
                m_isOpen.insert(field.id, true);
            field.value = plainText(m_isOpen.value(field.id));
        }
        shown << field << (m_isOpen.value(field.id) ? unfolded(field.children) : Form());
    }
    return shown;
}

void FormView::showRows()
{
    QList<FieldRow *> earlier = std::exchange(m_rows, {});
    for (const Field &field : unfolded(m_form)) {
        const auto same = std::ranges::find_if(earlier, [&](const FieldRow *known) {
            return known->field().id == field.id && known->field().kind == field.kind
                   && known->field().options.size() == field.options.size();
        });
        const bool isNew = same == earlier.end();
        FieldRow *shown =
            isNew ? new FieldRow(field, m_document, m_navigation) : earlier.takeAt(same - earlier.begin());
        if (isNew) {
            connect(shown, &FieldRow::toggled, this, [this, id = field.id] {
                m_isOpen[id] = !m_isOpen[id];
                showRows();
            });
        }
        shown->present(field);
        shown->setEnabled(m_shown.isEditable() || field.kind == Field::Kind::Section);
        if (m_layout->indexOf(shown) != m_rows.size()) {
            m_layout->removeWidget(shown);
            m_layout->insertWidget(int(m_rows.size()), shown);
        }
        m_rows.append(shown);
    }
    // The unused rows are deleted later, since one may still be handling the click that removed it.
    for (FieldRow *gone : earlier) {
        // Losing the focus must not make the row commit its text.
        for (QObject *control : gone->findChildren<QWidget *>())
            control->disconnect(gone);
        gone->setParent(nullptr);
        gone->hide(); // Otherwise a new row, whose showing is still queued, would open as a window.
        gone->deleteLater();
    }

    QWidget *previous = nullptr;
    for (const FieldRow *shown : m_rows) {
        for (QWidget *control : shown->findChildren<QWidget *>()) {
            if (control->focusPolicy() & Qt::TabFocus)
                setTabOrder(std::exchange(previous, control), control);
        }
    }
}

void FormView::focusFirstProblem()
{
    const auto faulty =
        std::ranges::find_if(m_rows, [](FieldRow *shown) { return hasErrors(shown->field().problems); });
    if (faulty == m_rows.end())
        return;
    (*faulty)->focusEditor();
    m_scroll->ensureWidgetVisible(*faulty);
}

} // namespace flowbench::ui
