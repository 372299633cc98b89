#include "ui/inspector/form_view.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace flowbench::ui {

FormView::FormView(const QString &objectName, const QString &accessibleName, Workbench &bench)
    : m_bench(bench), m_scroll(named(new QScrollArea, objectName + u"Scroll"_s, accessibleName)),
      m_layout(column(new QWidget, 9))
{
    named(this, objectName, accessibleName);
    m_layout->setContentsMargins(12, 12, 12, 12);
    m_layout->addStretch();
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setWidget(m_layout->parentWidget());
    m_scroll->widget()->setBackgroundRole(QPalette::Base);
    addWidget(m_scroll);
}

void FormView::present(const Form &form, const QString &hint)
{
    QList<FieldRow *> earlier = std::exchange(m_rows, {});
    for (const Field &field : form) {
        const auto same = std::ranges::find_if(earlier, [&](const FieldRow *known) {
            return known->field().id == field.id && known->field().kind == field.kind;
        });
        FieldRow *shown = same == earlier.end() ? new FieldRow(field, m_bench) : earlier.takeAt(same - earlier.begin());
        shown->present(field);
        if (m_layout->indexOf(shown) != m_rows.size()) {
            m_layout->removeWidget(shown);
            m_layout->insertWidget(int(m_rows.size()), shown);
        }
        m_rows.append(shown);
    }
    // One of them may be in the middle of the click that removed it.
    for (FieldRow *gone : earlier) {
        gone->setParent(nullptr);
        gone->deleteLater();
    }

    QWidget *previous = nullptr;
    for (const FieldRow *shown : m_rows) {
        for (QWidget *control : shown->findChildren<QWidget *>()) {
            if (control->focusPolicy() & Qt::TabFocus)
                setTabOrder(std::exchange(previous, control), control);
        }
    }
    if (form.isEmpty())
        showHint(hint);
    else
        setCurrentWidget(m_scroll);
}

void FormView::focusFirstProblem()
{
    const auto faulty =
        std::ranges::find_if(m_rows, [](FieldRow *shown) { return hasErrors(shown->field().problems); });
    if (faulty == m_rows.end())
        return;
    (*faulty)->setFocus();
    m_scroll->ensureWidgetVisible(*faulty);
}

} // namespace flowbench::ui
