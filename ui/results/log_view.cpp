#include "ui/results/log_view.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QScrollBar>

namespace flowbench::ui {

LogView::LogView()
{
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    document()->setDocumentMargin(8);

    QScrollBar *bar = verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_following = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (m_following)
            bar->setValue(maximum);
    });
}

void LogView::setLog(const QString &text)
{
    // Only the end of a long log is shown, since laying out megabytes would stall the window.
    constexpr qsizetype maxCharacters = 400'000;
    QString shown = withoutTerminalCodes(text.right(maxCharacters));
    if (shown.endsWith(u'\n'))
        shown.chop(1);
    if (text.size() > maxCharacters)
        shown.prepend(Tr::tr("[Earlier output is left out.]") + u'\n');
    if (shown == m_shown)
        return;

    if (shown.startsWith(m_shown)) {
        QTextCursor end(document());
        end.movePosition(QTextCursor::End);
        end.insertText(shown.sliced(m_shown.size()));
    } else {
        setPlainText(shown);
        m_following = true;
    }
    if (m_following)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    m_shown = shown;
}

} // namespace flowbench::ui
