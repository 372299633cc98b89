#include "core/results/exports/python_code.h"

#include "core/model/scenario/values.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

QString escaped(const QString &text, bool isFormatted)
{
    QString written;
    for (const char32_t letter : text.toUcs4()) {
        const qsizetype known = letter < 128 ? QStringView(u"\\\"\n\r\t").indexOf(QChar(char16_t(letter))) : -1;
        if (known >= 0)
            written += u"\\"_s + QStringView(u"\\\"nrt")[known];
        else if (!QChar::isPrint(letter) || (QChar::isSpace(letter) && letter != u' '))
            written += u"\\U%1"_s.arg(uint(letter), 8, 16, QLatin1Char('0')).replace(u"\\U0000"_s, u"\\u"_s);
        else
            written +=
                QString::fromUcs4(&letter, 1).repeated(isFormatted && (letter == u'{' || letter == u'}') ? 2 : 1);
    }
    return written;
}

} // namespace

Py Py::text(const QString &text)
{
    static const QRegularExpression scratch(uR"((?<=(/Volumes/)|)\$\{scratch(\.catalog|\.schema)?\})"_s);
    QString body;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &use : scratch.globalMatch(text)) {
        const QString value = use.hasCaptured(2)
                                  ? u"scratch.split('.')[%1]"_s.arg(use.captured(2) == u".schema" ? 1 : 0)
                              : use.hasCaptured(1) ? u"scratch.replace('.', '/')"_s
                                                   : u"scratch"_s;
        if (use.captured() == text)
            return code(value);
        body += escaped(text.sliced(done, use.capturedStart() - done), true) + u'{' + value + u'}';
        done = use.capturedEnd();
    }
    return code((done > 0 ? u"f\""_s : u"\""_s) + body + escaped(text.sliced(done), done > 0) + u'"');
}

Py Py::texts(const QStringList &texts)
{
    return of(listNode(texts));
}

Py Py::of(const QJsonValue &value)
{
    return of(nodeFor(value));
}

Py Py::of(const yaml::Node &value, bool asText)
{
    QList<Py> items;
    for (const yaml::Node &item : value.items())
        items.append(of(item, asText));
    for (const auto &[key, inner] : value.entries())
        items.append(of(inner, asText).after(text(key.text()).line() + u": "_s));
    if (value.isList() || value.isMap())
        return value.isList() ? Py(u"["_s, items, u"]"_s) : map(items);
    const QJsonValue typed = jsonValue(value);
    if (typed.isNull())
        return code(u"None"_s);
    if (asText || typed.isString())
        return text(value.text());
    return code(typed.isBool() ? (typed.toBool() ? u"True"_s : u"False"_s) : value.text());
}

QString Py::line() const
{
    QStringList parts;
    for (const Py &item : m_items)
        parts.append(item.line());
    return m_head + parts.join(u", ") + m_tail;
}

QString Py::lines(qsizetype indent, const QString &suffix) const
{
    constexpr qsizetype width = 88;
    if (const QString whole = line() + suffix; m_items.isEmpty() || indent + whole.size() <= width)
        return whole;
    QString text = m_head;
    for (const Py &item : m_items)
        text += u"\n    "_s + item.lines(indent + 4, u","_s).replace(u'\n', u"\n    "_s);
    return text + u'\n' + m_tail + suffix;
}

void PyBlock::add(const Py &statement, const QString &suffix)
{
    for (const QString &line : statement.lines(m_indent, suffix).split(u'\n'))
        m_lines.append(QString(m_indent, u' ') + line);
}

void PyBlock::open(const Py &statement, const QString &suffix)
{
    add(statement, suffix);
    m_indent += 4;
}

void PyBlock::addBlankLine()
{
    if (!m_lines.isEmpty() && !m_lines.last().isEmpty() && !m_lines.last().endsWith(u':'))
        m_lines.append(QString());
}

} // namespace flowbench
