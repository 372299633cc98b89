#include "ui/code/highlighter.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>

namespace flowbench::ui {
namespace {

class SpanCollector : public KSyntaxHighlighting::AbstractHighlighter {
public:
    QList<ColoredSpan> collect(const QString &text, const std::stop_token &stop)
    {
        KSyntaxHighlighting::State state;
        for (const QString &line : text.split(u'\n')) {
            if (stop.stop_requested())
                break;
            state = highlightLine(line, state);
            ++m_line;
        }
        return m_spans;
    }

private:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override
    {
        if (format.hasTextColor(theme()))
            m_spans.append({m_line, offset, length, format.textColor(theme())});
    }

    int m_line = 0;
    QList<ColoredSpan> m_spans;
};

} // namespace

QList<ColoredSpan> highlight(const QString &text, const QString &syntax, const QString &theme,
                             const std::stop_token &stop)
{
    // A Repository cannot be shared between threads, so each call makes its own.
    const KSyntaxHighlighting::Repository repository;
    SpanCollector collector;
    collector.setDefinition(repository.definitionForName(syntax));
    collector.setTheme(repository.theme(theme));
    return collector.collect(text, stop);
}

QString highlighterAdvice()
{
    return {};
}

} // namespace flowbench::ui
