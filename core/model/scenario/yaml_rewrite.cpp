#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace flowbench {
namespace {

using yaml::Node;

/// A 0-based range of lines that excludes `end`.
struct Span {
    qsizetype first = 0;
    qsizetype end = 0;
};

/// Changes the lines of the values that differ, and no others.
class Rewriter {
public:
    explicit Rewriter(const QByteArray &text)
        : m_lines(QString::fromUtf8(text).remove(u'\r').split(u'\n')), m_root(parsed(m_lines))
    {
        if (m_lines.last().isEmpty())
            m_lines.removeLast();
        for (const QString &line : std::as_const(m_lines))
            m_output.append({line});
    }

    [[nodiscard]] static Node parsed(const QStringList &lines)
    {
        return yaml::parse(lines.join(u'\n').toUtf8() + '\n', u"-"_s, yaml::Rules::Strict).value_or(Node());
    }

    [[nodiscard]] QStringList rewritten(const Node &wanted)
    {
        if (!editMap(m_root, wanted, m_lines.size()))
            return {};
        QStringList lines;
        for (const QStringList &output : std::as_const(m_output))
            lines += output;
        return lines;
    }

    [[nodiscard]] QStringList allComments() const { return commentsIn({0, m_lines.size()}, 0); }

private:
    /// A # starts a comment only where cutting the line off changes no value: not in quotes, nor in a block of text.
    [[nodiscard]] QString commentOn(qsizetype line) const
    {
        static const QRegularExpression hash(uR"((?<!\S)#)"_s);
        for (const QRegularExpressionMatch &match : hash.globalMatch(m_lines[line])) {
            QStringList cut = m_lines;
            cut[line].truncate(match.capturedStart());
            if (sameValue(parsed(cut), m_root))
                return m_lines[line].sliced(match.capturedStart());
        }
        return {};
    }

    [[nodiscard]] QStringList commentsIn(Span span, qsizetype indent) const
    {
        QStringList comments;
        for (qsizetype line = span.first; line < span.end; ++line) {
            if (const QString comment = commentOn(line); !comment.isEmpty())
                comments.append(QString(indent, u' ') + comment);
        }
        return comments;
    }

    /// Returns the text before `node` on its line.
    [[nodiscard]] QString prefixOf(const Node &node) const
    {
        return m_lines.value(node.location().line - 1).left(node.location().column - 1);
    }

    /// Returns the line range of each node in `starts`, or an empty list unless each node begins its own line.
    [[nodiscard]] QList<Span> spansOf(const QList<Node> &starts, qsizetype end) const
    {
        static const QRegularExpression indentation(uR"(\A *(- +)?\z)"_s);
        QList<Span> spans;
        for (const Node &start : starts) {
            const qsizetype line = start.location().line - 1;
            if (line >= end || line <= (spans.isEmpty() ? -1 : spans.last().first)
                || !prefixOf(start).contains(indentation))
                return {};
            if (!spans.isEmpty())
                spans.last().end = line;
            spans.append({line, end});
        }
        // Comments and empty lines above the next value belong to that value, so trim them from this span.
        for (Span &span : spans) {
            const auto isRemark = [this](qsizetype line) {
                const QString text = m_lines[line].trimmed();
                return text.isEmpty() || text == u"..." || m_lines[line].startsWith(u"---")
                       || (text.startsWith(u'#') && commentOn(line).trimmed() == text);
            };
            while (span.end - 1 > span.first && isRemark(span.end - 1))
                --span.end;
        }
        return spans;
    }

    void replace(Span span, qsizetype indent, QStringList lines)
    {
        const bool keepsFirst = !lines.isEmpty();
        if (const QString comment = keepsFirst ? commentOn(span.first) : QString(); !comment.isEmpty())
            lines.first() += u"  "_s + comment;
        std::fill(m_output.begin() + span.first, m_output.begin() + span.end, QStringList());
        m_output[span.first] = commentsIn({span.first + (keepsFirst ? 1 : 0), span.end}, indent) + lines;
    }

    [[nodiscard]] bool isFlow(const Node &node) const
    {
        const QString from = m_lines.value(node.location().line - 1).mid(node.location().column - 1);
        return from.startsWith(u'{') || from.startsWith(u'[');
    }

    /// Edits the map's lines in place. Returns false, with nothing changed, if the whole value must be rewritten.
    bool editMap(const Node &earlier, const Node &wanted, qsizetype end)
    {
        QList<Node> keys;
        for (const yaml::Entry &entry : earlier.entries())
            keys.append(entry.key);
        const QList<Span> spans = spansOf(keys, end);
        if (spans.isEmpty() || isFlow(earlier) || wanted.entries().isEmpty()
            || (prefixOf(keys.first()).contains(u'-') && !wanted.contains(keys.first().text())))
            return false;
        const qsizetype indent = prefixOf(keys.first()).size();
        for (qsizetype index = 0; index < keys.size(); ++index) {
            const QString key = keys[index].text();
            const Node before = earlier[key];
            const Node after = wanted[key];
            if (after.isMissing())
                replace(spans[index], indent, {});
            else if (!sameValue(before, after) && !editMap(before, after, spans[index].end)
                     && !editList(before, after, spans[index].end))
                replace(spans[index], indent, entryLines(prefixOf(keys[index]), key, after));
        }
        for (const auto &[key, value] : wanted.entries()) {
            if (!earlier.contains(key.text()))
                m_output[spans.last().end - 1] += entryLines(QString(indent, u' '), key.text(), value);
        }
        return true;
    }

    bool editList(const Node &earlier, const Node &wanted, qsizetype end)
    {
        const QList<Node> before = earlier.items();
        const QList<Node> after = wanted.items();
        const QList<Span> spans = spansOf(before, end);
        if (spans.isEmpty() || isFlow(earlier) || after.isEmpty() || !prefixOf(before.first()).contains(u'-'))
            return false;
        const qsizetype indent = prefixOf(before.first()).indexOf(u'-');
        qsizetype next = 0;
        for (qsizetype index = 0; index < before.size(); ++index) {
            const Node item = after.value(next);
            if (sameValue(before[index], item)) {
                ++next;
            } else if (before.size() - index > after.size() - next) {
                replace(spans[index], indent, {});
            } else {
                if (!editMap(before[index], item, spans[index].end))
                    replace(spans[index], indent, itemLines(indent, item));
                ++next;
            }
        }
        for (const Node &item : after.mid(next))
            m_output[spans.last().end - 1] += itemLines(indent, item);
        return true;
    }

    QStringList m_lines;
    Node m_root;
    QList<QStringList> m_output; ///< For each original line, the lines that replace it.
};

} // namespace

QByteArray rewriteYaml(const QByteArray &earlier, const Node &wanted)
{
    if (sameValue(yaml::parse(earlier, {}).value_or(Node()), wanted))
        return earlier;
    Rewriter rewriter(earlier);
    QStringList lines = rewriter.rewritten(wanted);
    // Anchors and multi-line braces can defeat the line edit, so verify the result and fall back to a full rewrite.
    if (!sameValue(Rewriter::parsed(lines), wanted))
        lines = rewriter.allComments() + mapLines(wanted);
    const QString ending = earlier.contains("\r\n") ? u"\r\n"_s : u"\n"_s;
    return (lines.join(ending) + ending).toUtf8();
}

} // namespace flowbench
