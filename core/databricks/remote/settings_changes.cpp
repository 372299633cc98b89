#include "core/databricks/remote/settings_changes.h"

#include "core/run/deploy/libraries.h"
#include "core/run/deploy/resource_references.h"

namespace flowbench {
namespace {

QJsonValue changed(const QString &name, const QJsonValue &deployed, const QJsonValue &before, const QJsonValue &after);

QJsonArray changedByKey(const QString &name, const QJsonArray &deployed, const QJsonArray &before,
                        const QJsonArray &after)
{
    QJsonArray items;
    for (qsizetype index = 0; index < deployed.size(); ++index) {
        const QJsonValue item = changed({}, deployed[index], counterpart(name, deployed, index, before),
                                        counterpart(name, deployed, index, after));
        if (!item.isUndefined())
            items.append(item);
    }
    for (qsizetype index = 0; index < after.size(); ++index) {
        if (counterpart(name, after, index, before).isUndefined()
            && counterpart(name, after, index, deployed).isUndefined())
            items.append(after[index]);
    }
    return items;
}

QJsonArray changedByPlace(QJsonArray deployed, const QJsonArray &before, const QJsonArray &after)
{
    if (before.size() != after.size())
        return after;
    const QVariantList present = deployed.toVariantList();
    for (qsizetype index = 0; index < before.size(); ++index) {
        if (before[index] == after[index])
            continue;
        // A deploy expands one pattern into several libraries, which shifts the items after it.
        const qsizetype place = deployed.size() == before.size() ? index : present.indexOf(before[index].toVariant());
        if (place >= 0)
            deployed.replace(place, changed({}, deployed.at(place), before[index], after[index]));
        else if (!deployed.contains(after[index]))
            return after;
    }
    return deployed;
}

QJsonValue changed(const QString &name, const QJsonValue &deployed, const QJsonValue &before, const QJsonValue &after)
{
    if (before == after)
        return deployed;
    if (deployed.isObject() && before.isObject() && after.isObject())
        return withChanges(deployed.toObject(), before.toObject(), after.toObject());
    if (!deployed.isArray() || !before.isArray() || !after.isArray())
        return after;
    return keyFieldOf(name, after.toArray()).isEmpty()
               ? changedByPlace(deployed.toArray(), before.toArray(), after.toArray())
               : changedByKey(name, deployed.toArray(), before.toArray(), after.toArray());
}

/// A workspace leaves out what is empty, zero or false.
bool isEmptyOrZero(const QJsonValue &value)
{
    return QStringList{u""_s, u"0"_s, u"false"_s, u"null"_s, u"[]"_s, u"{}"_s}.contains(plainText(value));
}

class Comparison {
public:
    explicit Comparison(const QJsonObject &written)
    {
        std::ignore = mapLocalLibraries(written, [this](const QString &, const JsonPath &path) {
            m_libraryLists.insert(path.last().at(0).isDigit() ? path.first(path.size() - 1)
                                                              : path.first(path.size() - 2));
            return QStringList();
        });
    }

    [[nodiscard]] const QList<JsonPath> &found() const { return m_found; }

    void compare(const QJsonValue &written, const QJsonValue &deployed, const JsonPath &path)
    {
        if (m_libraryLists.contains(path) || (isEmptyOrZero(written) && deployed.isUndefined()))
            return;
        if (written.isObject() && deployed.isObject()) {
            for (const QString &key : written.toObject().keys())
                compare(written[key], deployed[key], path + JsonPath{key});
        } else if (written.isArray() && deployed.isArray()) {
            const QJsonArray items = written.toArray();
            if (deployed.toArray().size() > items.size())
                m_found.append(path);
            for (qsizetype index = 0; index < items.size(); ++index) {
                compare(items[index], counterpart(path.last(), items, index, deployed.toArray()),
                        path + JsonPath{QString::number(index)});
            }
        } else if (plainText(written) != plainText(deployed)) {
            m_found.append(path);
        }
    }

private:
    QSet<JsonPath> m_libraryLists;
    QList<JsonPath> m_found;
};

} // namespace

QString keyFieldOf(const QString &list, const QJsonArray &items)
{
    static const TextMap fields{{u"tasks"_s, u"task_key"_s},
                                {u"depends_on"_s, u"task_key"_s},
                                {u"job_clusters"_s, u"job_cluster_key"_s},
                                {u"environments"_s, u"environment_key"_s},
                                {u"parameters"_s, u"name"_s},
                                {u"clusters"_s, u"label"_s}};
    const QString field = fields.value(list);
    return !field.isEmpty() && items.at(0)[field].isString() ? field : QString();
}

QJsonValue counterpart(const QString &list, const QJsonArray &items, qsizetype index, const QJsonArray &others)
{
    const QString field = keyFieldOf(list, items);
    const QJsonValue key = items[index][field];
    // A task may depend twice on one condition, so the item at the same index is tried first.
    if (field.isEmpty() || others.at(index)[field] == key)
        return others.at(index);
    for (const QJsonValue other : others) {
        if (other[field] == key)
            return other;
    }
    return QJsonValue::Undefined;
}

QJsonObject withReferencesResolved(const QJsonObject &settings, const Bundle &bundle, const ResourceIds &ids)
{
    const auto resolved = [&](const QString &text, const JsonPath &) -> QJsonValue {
        if (!text.contains(u"${"))
            return text;
        ResourceReferences references(bundle, ids);
        const Result<QString> value = references.resolve(text);
        return value && references.unknownIds().isEmpty() ? *value : text;
    };
    return mapTexts(settings, resolved).toObject();
}

QJsonObject withChanges(const QJsonObject &deployed, const QJsonObject &before, const QJsonObject &after)
{
    QJsonObject result = deployed;
    QStringList keys = before.keys() + after.keys();
    keys.removeDuplicates();
    for (const QString &key : std::as_const(keys))
        result.insert(key, changed(key, deployed[key], before[key], after[key])); // Undefined removes the key.
    return result;
}

QList<JsonPath> differences(const QJsonObject &written, const QJsonObject &deployed)
{
    Comparison comparison(written);
    comparison.compare(written, deployed, {});
    return comparison.found();
}

QStringList localLibraries(const QJsonObject &settings)
{
    QStringList patterns;
    std::ignore = mapLocalLibraries(settings, [&](const QString &pattern, const JsonPath &) {
        patterns.append(pattern);
        return QStringList();
    });
    return patterns;
}

} // namespace flowbench
