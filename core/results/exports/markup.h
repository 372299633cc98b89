#pragma once

#include "core/common/base/text.h"

#include <QXmlStreamWriter>

namespace flowbench {

/// Writes XML, or HTML in XML syntax. All text is escaped.
class Markup {
public:
    using Attributes = QList<std::pair<const char *, QString>>;

    /// Closes its element when it is destroyed.
    class [[nodiscard]] Element {
    public:
        explicit Element(QXmlStreamWriter &writer) : m_writer(writer) {}
        ~Element() { m_writer.writeEndElement(); }
        Q_DISABLE_COPY_MOVE(Element)

    private:
        QXmlStreamWriter &m_writer;
    };

    enum class Kind { Xml, Html };
    Markup(Kind kind, QByteArray &output);

    Element open(const char *name, const Attributes &attributes = {});
    void add(const char *name, const Attributes &attributes = {}, const QString &content = {});
    void text(const QString &content);

private:
    Kind m_kind;
    QXmlStreamWriter m_writer;
};

} // namespace flowbench
