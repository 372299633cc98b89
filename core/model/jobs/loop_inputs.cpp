#include "core/model/jobs/loop_inputs.h"

#include "core/common/base/json.h"

#include <QLocale>

#include <cmath>

namespace flowbench {
namespace {

/// Splits a valid JSON array by its text, because parsing would turn 1.10 into 1.1.
QStringList splitArray(const QString &array)
{
    QStringList items;
    qsizetype start = 1;
    int depth = 0;
    bool inString = false;
    for (qsizetype index = 1; index < array.size(); ++index) {
        const QChar character = array[index];
        if (inString) {
            inString = character != u'"';
            index += character == u'\\' ? 1 : 0;
        } else if (depth == 0 && (character == u',' || character == u']')) {
            items.append(array.sliced(start, index - start).trimmed());
            start = index + 1;
        } else if (character == u'[' || character == u'{') {
            ++depth;
        } else if (character == u']' || character == u'}') {
            --depth;
        } else {
            inString = character == u'"';
        }
    }
    items.removeAll(QString());
    return items;
}

/// Formats `number` as Java's Double.toString() does.
QString javaDouble(double number)
{
    const auto withPoint = [](const QString &digits) { return digits.contains(u'.') ? digits : digits + u".0"_s; };
    const double size = std::abs(number);
    if (size == 0 || (size >= 1e-3 && size < 1e7))
        return withPoint(QString::number(number, 'f', QLocale::FloatingPointShortest));
    const QStringList parts = QString::number(number, 'e', QLocale::FloatingPointShortest).split(u'e');
    return withPoint(parts.first()) + u'E' + QString::number(parts.last().toInt());
}

QString jsonWithDoubles(const QJsonValue &value)
{
    QStringList parts;
    if (value.isArray()) {
        for (const QJsonValue item : value.toArray())
            parts.append(jsonWithDoubles(item));
        return u'[' + parts.join(u',') + u']';
    }
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        for (const QString &key : object.keys())
            parts.append(jsonWithDoubles(key) + u':' + jsonWithDoubles(object[key]));
        return u'{' + parts.join(u',') + u'}';
    }
    return value.isDouble() ? javaDouble(value.toDouble()) : QString::fromUtf8(compactJson(value));
}

} // namespace

Result<QStringList> loopItems(const QString &inputs)
{
    const Result<QJsonValue> parsed = parseJson(inputs.toUtf8());
    const QJsonArray items = parsed.value_or(QJsonValue()).toArray();
    const bool uniform = std::all_of(items.begin(), items.end(), [&](const QJsonValue &item) {
        return !item.isNull() && !item.isArray() && item.isObject() == items.first().isObject();
    });
    if (!parsed || !parsed->isArray() || !uniform)
        return badInput(u"The JSON string in the inputs field should be an array of primitives or objects."_s);
    return splitArray(inputs.trimmed());
}

std::optional<QString> loopItemText(const QString &item, const QString &key)
{
    if (!item.startsWith(u'{'))
        return key.isEmpty() ? std::optional(unquotedJson(item)) : std::nullopt;
    const QJsonValue object = parseJson(item.toUtf8()).value_or(QJsonValue());
    const QJsonValue value = key.isEmpty() ? object : object[key];
    if (value.isUndefined())
        return std::nullopt;
    return value.isString() ? value.toString() : jsonWithDoubles(value);
}

QString unquotedJson(const QString &json)
{
    return json.startsWith(u'"') ? parseJson(json.toUtf8()).value_or(QJsonValue()).toString() : json;
}

} // namespace flowbench
