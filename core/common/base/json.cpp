#include "core/common/base/json.h"

#include <QJsonDocument>

namespace flowbench {
namespace {

QJsonValue mapTextsAt(const QJsonValue &value, const TextMapper &mapper, JsonPath &path)
{
    const auto descend = [&](const QString &step, const QJsonValue &child) {
        path.append(step);
        QJsonValue mapped = mapTextsAt(child, mapper, path);
        path.removeLast();
        return mapped;
    };
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        QJsonObject mapped = object; // Shared until something in it changes.
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const QJsonValue before = *entry;
            if (const QJsonValue after = descend(entry.key(), before); after != before)
                mapped.insert(entry.key(), after);
        }
        return mapped;
    }
    if (value.isArray()) {
        QJsonArray mapped;
        for (const QJsonValue item : value.toArray())
            mapped.append(descend(QString::number(mapped.size()), item));
        return mapped;
    }
    return value.isString() ? mapper(value.toString(), path) : value;
}

} // namespace

Result<QJsonValue> parseJson(const QByteArray &text)
{
    // Before Qt 6.9 only arrays and objects can be documents.
    QJsonParseError error;
    const QJsonArray wrapped = QJsonDocument::fromJson('[' + text + ']', &error).array();
    if (error.error != QJsonParseError::NoError)
        return badInput(Tr::tr("not valid JSON in line %1: %2")
                            .arg(text.left(std::max(error.offset - 2, 0)).count('\n') + 1)
                            .arg(error.errorString()));
    if (wrapped.size() != 1)
        return badInput(Tr::tr("not valid JSON: expected exactly one value"));
    return wrapped.first();
}

QByteArray compactJson(const QJsonValue &value)
{
    return QJsonDocument(QJsonArray{value, 0}).toJson(QJsonDocument::Compact).sliced(1).chopped(3);
}

QString plainText(const QJsonValue &value)
{
    return value.isString() || value.isUndefined() ? value.toString() : QString::fromUtf8(compactJson(value));
}

QStringList toTextList(const QJsonValue &array)
{
    QStringList texts;
    for (const QJsonValue item : array.toArray())
        texts.append(plainText(item));
    return texts;
}

TextMap toTextMap(const QJsonValue &object)
{
    const QJsonObject entries = object.toObject();
    TextMap map;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry)
        map.insert(entry.key(), plainText(*entry));
    return map;
}

QJsonObject toJsonObject(const TextMap &map)
{
    QJsonObject object;
    for (const auto &[key, value] : map.asKeyValueRange())
        object.insert(key, value);
    return object;
}

QJsonValue mapTexts(const QJsonValue &value, const TextMapper &mapper)
{
    JsonPath path;
    return mapTextsAt(value, mapper, path);
}

QStringList stepsBelow(const QJsonValue &value)
{
    QStringList steps = value.toObject().keys();
    while (steps.size() < value.toArray().size())
        steps.append(QString::number(steps.size()));
    return steps;
}

QJsonValue valueAt(QJsonValue root, const JsonPath &path)
{
    for (const QString &step : path)
        root = root.isArray() ? std::as_const(root)[step.toInt()] : std::as_const(root)[step];
    return root;
}

void editObject(QJsonObject &parent, const QString &key, const std::function<void(QJsonObject &)> &edit)
{
    QJsonObject child = parent.value(key).toObject();
    edit(child);
    parent.insert(key, child);
}

QJsonValue withoutKeys(const QJsonValue &value, bool (*isDropped)(const QString &key))
{
    if (value.isArray())
        return arrayOf(readList(value, [&](const QJsonValue &item) { return withoutKeys(item, isDropped); }),
                       std::identity());
    QJsonObject kept;
    for (const QString &key : value.toObject().keys()) {
        if (!isDropped(key))
            kept.insert(key, withoutKeys(value[key], isDropped));
    }
    return value.isObject() ? kept : value;
}

} // namespace flowbench
