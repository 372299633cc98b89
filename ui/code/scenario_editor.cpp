#include "ui/code/scenario_editor.h"

#include "ui/code/code_view.h"
#include "ui/common/banner.h"
#include "ui/state/navigation.h"
#include "ui/state/scenario_document.h"
#include "ui/state/shown_run.h"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace flowbench::ui {
namespace {

/// Unlike toPlainText(), this keeps no-break spaces, which may be part of a value.
QByteArray typedText(const CodeView &view)
{
    return view.document()->toRawText().replace(QChar::ParagraphSeparator, u'\n').toUtf8();
}

} // namespace

ScenarioEditor::ScenarioEditor(ScenarioDocument &document, Navigation &navigation, ShownRun &shown)
    : m_document(document), m_shown(shown), m_view(named(new CodeView, u"scenarioText"_s, tr("Scenario file"))),
      m_fault(new Banner(u"scenarioFaultBanner"_s))
{
    setObjectName(u"scenarioEditor"_s);
    m_view->setReadOnly(false);
    leaveUndoToWindow(m_view);
    setFocusProxy(m_view);
    QBoxLayout *layout = column(this);
    layout->addWidget(m_view);
    layout->addWidget(m_fault);

    connect(m_view, &CodeView::textChanged, this, [this] {
        if (m_syncing)
            return;
        const QScopedValueRollback syncing(m_syncing, true);
        m_view->markLine(0);
        m_document.editText(typedText(*m_view));
    });
    const auto fallBehind = [this] {
        m_isBehind = true;
        if (isVisible())
            catchUp();
    };
    connect(&document, &ScenarioDocument::changed, this, fallBehind);
    connect(&shown, &ShownRun::replaced, this, fallBehind);
    connect(&navigation, &Navigation::scenarioLineRequested, this, [this](int line) {
        catchUp();
        m_view->markLine(line);
    });
    connect(m_fault, &Banner::linkFollowed, &navigation, &Navigation::showSource);
}

void ScenarioEditor::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    catchUp();
}

void ScenarioEditor::catchUp()
{
    if (!std::exchange(m_isBehind, false))
        return;
    const ScenarioDocument &document = m_document;
    const KeptRun *kept = m_shown.keptRun();
    m_view->setReadOnly(kept != nullptr);
    if (const std::optional<Error> &fault = document.fault(); fault && !kept)
        m_fault->present({tr("This text is not a scenario"), u"failed"_s, Tone::Bad}, fault->message, fault->location);
    else
        m_fault->hide();
    if (m_syncing)
        return;

    const QScopedValueRollback syncing(m_syncing, true);
    const int position = m_view->textCursor().position();
    const int scrolled = m_view->verticalScrollBar()->value();
    m_view->setCode(kept ? kept->origin.scenario : QString::fromUtf8(document.text()), u"yaml"_s);
    m_view->markLine(0);
    QTextCursor cursor(m_view->document());
    cursor.setPosition(std::min(position, m_view->document()->characterCount() - 1));
    m_view->setTextCursor(cursor);
    m_view->verticalScrollBar()->setValue(scrolled);
}

} // namespace flowbench::ui
