#include "core/model/scenario/yaml_text.h"

#include "core/common/base/json.h"

#include <QRegularExpression>

#include <algorithm>

namespace flowbench {
namespace {

using yaml::Node;

constexpr qsizetype longestInline = 80;

QString scalarText(const QString &text, bool typedPlain = false)
{
    // Quote whatever a YAML reader could take for a non-string, unless the user wrote it unquoted.
    static const QRegularExpression word(
        uR"(\A(?!(?i:true|false|null|yes|no|on|off|y|n)\z)[+$]?[A-Za-z_/]([\w./ +-]*[\w./+-])?\z)"_s);
    static const QRegularExpression token(uR"(\A-?[\w.][\w.+-]*\z)"_s);
    if (text.contains(word) || (typedPlain && text.contains(token)))
        return text;
    // A JSON string is a YAML string too.
    return QString::fromUtf8(compactJson(text));
}

bool fitsOneLine(const Node &value)
{
    const QList<Node> items = value.items();
    if (items.isEmpty())
        return value.entries().isEmpty();
    return std::none_of(items.begin(), items.end(), [](const Node &item) { return item.isMap() || item.isList(); })
           && inlineYaml(value).size() <= longestInline;
}

QStringList blockLines(QString prefix, const Node &value)
{
    QStringList lines;
    for (const auto &[key, inner] : value.entries()) {
        lines += entryLines(prefix, key.text(), inner);
        prefix.fill(u' ');
    }
    for (const Node &item : value.items())
        lines += itemLines(prefix.size(), item);
    return lines;
}

} // namespace

QString inlineYaml(const Node &value)
{
    QStringList parts;
    for (const Node &item : value.items())
        parts.append(inlineYaml(item));
    for (const auto &[key, inner] : value.entries())
        parts.append(scalarText(key.text()) + u": "_s + inlineYaml(inner));
    if (value.isList())
        return u'[' + parts.join(u", ") + u']';
    if (value.isMap())
        return u'{' + parts.join(u", ") + u'}';
    return value.isScalar() ? scalarText(value.text(), value.isPlain()) : value.text();
}

QStringList entryLines(const QString &prefix, const QString &key, const Node &value)
{
    const QString start = prefix + scalarText(key) + u':';
    if (fitsOneLine(value))
        return {value.isNull() && value.text().isEmpty() ? start : start + u' ' + inlineYaml(value)};
    return QStringList{start} + blockLines(QString(prefix.size() + 2, u' '), value);
}

QStringList itemLines(qsizetype indent, const Node &item)
{
    const QString prefix = QString(indent, u' ') + u"- "_s;
    const QList<yaml::Entry> entries = item.entries();
    const bool isRow = std::none_of(entries.begin(), entries.end(), [](const yaml::Entry &entry) {
        return entry.value.isMap() || entry.value.isList();
    });
    return isRow ? QStringList{prefix + inlineYaml(item)} : blockLines(prefix, item);
}

QStringList mapLines(const Node &map)
{
    return blockLines({}, map);
}

} // namespace flowbench
