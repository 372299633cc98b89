#include "core/workspace/data_api/multipart.h"

#include "core/workspace/data_api/calls.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr qsizetype maxHeaderBytes = 8192;

/// Returns a parameter of a header, such as `name` in `form-data; name="path"`.
QString parameterOf(const QByteArray &header, const QString &name)
{
    const QRegularExpression parameter(uR"re(;\s*%1=(?|"([^"]*)"|([^;\s]+)))re"_s.arg(name),
                                       QRegularExpression::CaseInsensitiveOption);
    return parameter.match(QString::fromLatin1(header.left(maxHeaderBytes))).captured(1);
}

} // namespace

Result<QMap<QString, QByteArray>> readMultipart(const QByteArray &contentType, const QByteArray &body)
{
    constexpr int maxFields = 32;
    const QByteArray boundary = parameterOf(contentType, u"boundary"_s).toLatin1();
    const QByteArray delimiter = "\r\n--" + boundary;
    const QByteArray text = "\r\n" + body;
    QMap<QString, QByteArray> fields;
    qsizetype at = boundary.isEmpty() ? -1 : text.indexOf(delimiter);
    for (int count = 0; at >= 0 && count <= maxFields; ++count) {
        const qsizetype start = at + delimiter.size();
        if (text.mid(start, 2) == "--")
            return fields;
        const qsizetype headerEnd = text.indexOf("\r\n\r\n", start);
        at = headerEnd < 0 ? -1 : text.indexOf(delimiter, headerEnd + 4);
        if (at >= 0)
            fields.insert(parameterOf(text.sliced(start, headerEnd - start), u"name"_s),
                          text.sliced(headerEnd + 4, at - headerEnd - 4));
    }
    return failWithCode(Error::Kind::BadInput, u"MALFORMED_REQUEST"_s,
                        u"The multipart body lacks its closing boundary, or has over %1 fields."_s.arg(maxFields));
}

} // namespace flowbench
