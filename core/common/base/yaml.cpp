#include "core/common/base/yaml.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <optional>

namespace flowbench::yaml {
namespace {

// Maps with fewer entries get no hash index, because a linear search is faster for them.
constexpr qsizetype indexedMapSize = 16;

std::optional<bool> spelledBoolean(const QString &text)
{
    if (text == u"true" || text == u"True" || text == u"TRUE")
        return true;
    if (text == u"false" || text == u"False" || text == u"FALSE")
        return false;
    return {};
}

bool startsLikeNumber(const QString &text)
{
    return !text.isEmpty() && (text[0].isDigit() || QStringView(u"+-.").contains(text[0]));
}

std::optional<qint64> spelledInteger(QString text)
{
    static const QRegularExpression pattern(uR"(\A([-+]?)(?:0([xXoObB]))?([0-9a-fA-F]+)\z)"_s);
    const QRegularExpressionMatch match = pattern.match(text.remove(u'_'));
    const QString prefix = match.captured(2).toLower();
    const int base = prefix == u"x" ? 16 : prefix == u"o" ? 8 : prefix == u"b" ? 2 : 10;
    bool fits = false;
    const qint64 value = (match.captured(1) + match.captured(3)).toLongLong(&fits, base);
    return fits ? std::optional(value) : std::nullopt;
}

std::optional<double> spelledFloat(QString text)
{
    static const QRegularExpression pattern(uR"(\A[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?\z)"_s);
    bool fits = false;
    const double value = text.remove(u'_').toDouble(&fits);
    return fits && pattern.match(text).hasMatch() ? std::optional(value) : std::nullopt;
}

bool spellsDate(const QString &text)
{
    static const QRegularExpression pattern(
        uR"(\A\d{4}-\d\d?-\d\d?([Tt ]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)?)?\z)"_s);
    return pattern.match(text).hasMatch();
}

} // namespace

struct Node::Data : QSharedData {
    Kind kind = Kind::Null;
    Style style = Style::Plain;
    bool hasAnchor = false;
    SourceLocation location;
    QString text;
    QList<Node> items;
    QList<Entry> entries;
    QHash<QString, qsizetype> index;

    void indexNewEntries()
    {
        for (qsizetype i = index.size(); entries.size() >= indexedMapSize && i < entries.size(); ++i)
            index.insert(entries.at(i).key.text(), i);
    }
};

Node::Node() = default;
Node::Node(const Node &other) = default;
Node::Node(Node &&other) noexcept = default;
Node &Node::operator=(const Node &other) = default;
Node &Node::operator=(Node &&other) noexcept = default;
Node::~Node() = default;

Node::Node(Kind kind, const SourceLocation &location) : m_data(new Data)
{
    m_data->kind = kind;
    m_data->location = location;
}

Node Node::null(const SourceLocation &location, const QString &spelling)
{
    Node node(Kind::Null, location);
    node.m_data->text = spelling;
    return node;
}

Node Node::scalar(const QString &text, const SourceLocation &location, Style style)
{
    Node node(Kind::Scalar, location);
    node.m_data->text = text;
    node.m_data->style = style;
    return node;
}

Node Node::list(const QList<Node> &items, const SourceLocation &location)
{
    Node node(Kind::List, location);
    node.m_data->items = items;
    return node;
}

Node Node::map(const SourceLocation &location)
{
    return {Kind::Map, location};
}

Node::Kind Node::kind() const
{
    return m_data ? m_data->kind : Kind::Missing;
}

SourceLocation Node::location() const
{
    return m_data ? m_data->location : SourceLocation();
}

bool Node::hasAnchor() const
{
    return m_data && m_data->hasAnchor;
}

QString Node::text() const
{
    return m_data ? m_data->text : QString();
}

bool Node::isPlain() const
{
    return isScalar() && m_data->style == Style::Plain;
}

Node::Type Node::type() const
{
    if (!isPlain())
        return Type::Text;
    const QString &text = m_data->text;
    if (!startsLikeNumber(text))
        return spelledBoolean(text).has_value() ? Type::Boolean : Type::Text;
    if (spelledInteger(text))
        return Type::Integer;
    if (spelledFloat(text))
        return Type::Float;
    return spellsDate(text) ? Type::Date : Type::Text;
}

QJsonValue Node::toJson() const
{
    if (!hasValue())
        return isNull() ? QJsonValue::Null : QJsonValue::Undefined;
    if (isList()) {
        QJsonArray array;
        for (const Node &item : m_data->items)
            array.append(item.toJson());
        return array;
    }
    if (isMap()) {
        QJsonObject object;
        for (const Entry &entry : m_data->entries)
            object.insert(entry.key.text(), entry.value.toJson());
        return object;
    }
    switch (type()) {
    case Type::Boolean:
        return *spelledBoolean(text());
    case Type::Integer:
        return *spelledInteger(text());
    case Type::Float:
        return *spelledFloat(text());
    default:
        return text();
    }
}

QList<Node> Node::items() const
{
    return m_data ? m_data->items : QList<Node>();
}

QList<Entry> Node::entries() const
{
    return m_data ? m_data->entries : QList<Entry>();
}

QStringList Node::keys() const
{
    QStringList keys;
    for (const QList<Entry> all = entries(); const Entry &entry : all)
        keys.append(entry.key.text());
    return keys;
}

qsizetype Node::indexOf(QStringView key) const
{
    if (!isMap())
        return -1;
    if (!m_data->index.isEmpty())
        return m_data->index.value(QString::fromRawData(key.data(), key.size()), -1);
    for (qsizetype i = 0; i < m_data->entries.size(); ++i) {
        if (m_data->entries[i].key.m_data->text == key)
            return i;
    }
    return -1;
}

Node Node::operator[](QStringView key) const
{
    const qsizetype i = indexOf(key);
    return i < 0 ? Node() : m_data->entries[i].value;
}

SourceLocation Node::keyLocation(QStringView key) const
{
    const qsizetype i = indexOf(key);
    return i < 0 ? SourceLocation() : m_data->entries[i].key.location();
}

void Node::set(const Node &key, const Node &value)
{
    if (!isMap())
        *this = map(location());
    if (const qsizetype i = indexOf(key.text()); i >= 0) {
        m_data->entries[i].value = value;
        return;
    }
    m_data->entries.append({key, value});
    m_data->indexNewEntries();
}

void Node::set(const QString &key, const Node &value)
{
    set(scalar(key, value.location()), value);
}

void Node::remove(QStringView key)
{
    if (const qsizetype i = indexOf(key); i >= 0) {
        m_data->entries.removeAt(i);
        m_data->index.clear();
        m_data->indexNewEntries();
    }
}

void Node::append(const Node &item)
{
    if (!isList())
        *this = list({}, location());
    m_data->items.append(item);
}

void Node::setLocation(const SourceLocation &location)
{
    if (!isMissing())
        m_data->location = location;
}

void Node::markAnchor()
{
    if (!isMissing())
        m_data->hasAnchor = true;
}

} // namespace flowbench::yaml
