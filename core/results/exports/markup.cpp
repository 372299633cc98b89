#include "core/results/exports/markup.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

/// Removes terminal colour codes, which are common in logs, and replaces characters that XML cannot represent.
QString printable(QString text)
{
    static const QRegularExpression colour(uR"(\x1b\[[0-9;]*[A-Za-z])"_s);
    static const QRegularExpression forbidden(uR"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])"_s);
    text = QString::fromUtf8(text.toUtf8());
    return text.remove(colour).replace(forbidden, u"\ufffd"_s);
}

} // namespace

Markup::Markup(Kind kind, QByteArray &output) : m_kind(kind), m_writer(&output)
{
    m_writer.setAutoFormatting(kind == Kind::Xml);
    if (kind == Kind::Xml)
        m_writer.writeStartDocument();
    else
        m_writer.writeDTD(u"<!DOCTYPE html>"_s);
}

Markup::Element Markup::open(const char *name, const Attributes &attributes)
{
    m_writer.writeStartElement(QString::fromLatin1(name));
    for (const auto &[key, value] : attributes)
        m_writer.writeAttribute(QString::fromLatin1(key), printable(value));
    // Force an end tag, because HTML reads <td/> as only a start tag.
    if (m_kind == Kind::Html && name != QByteArrayView("meta"))
        m_writer.writeCharacters(u""_s);
    return Element(m_writer);
}

void Markup::add(const char *name, const Attributes &attributes, const QString &content)
{
    const Element element = open(name, attributes);
    if (!content.isEmpty())
        text(content);
}

void Markup::text(const QString &content)
{
    m_writer.writeCharacters(printable(content));
}

} // namespace flowbench
