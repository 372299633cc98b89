#include "core/model/scenario/shape.h"

#include "core/common/base/nearest.h"
#include "core/model/scenario/values.h"

namespace flowbench {

Shape Shape::with(const QJsonObject &keywords) const
{
    Shape shape = *this;
    for (const QString &keyword : keywords.keys())
        shape.schema.insert(keyword, keywords[keyword]);
    return shape;
}

namespace shapes {
namespace {

using yaml::Node;
using Faults = QList<JobFault>;

void demand(const QString &form, const JsonPath &path, Faults &faults)
{
    faults.append({Tr::tr("'%1' must be %2.").arg(path.join(u'.'), form), path});
}

QJsonObject ofTypes(const QString &names)
{
    return {{u"type"_s, QJsonArray::fromStringList(names.split(u' '))}};
}

/// A quoted value is accepted too, so the schema also allows a string that matches `pattern`.
QJsonObject orText(const QJsonObject &schema, const QString &pattern)
{
    return {{u"anyOf"_s, QJsonArray{schema, QJsonObject{{u"type"_s, u"string"_s}, {u"pattern"_s, pattern}}}}};
}

} // namespace

Shape where(const std::function<bool(const Node &)> &holds, const QString &form, const QJsonObject &schema)
{
    return {[=](const Node &value, const JsonPath &path, Faults &faults) {
                if (!holds(value))
                    demand(form, path, faults);
            },
            schema};
}

Shape anything()
{
    return {[](const Node &, const JsonPath &, Faults &) {}};
}

Shape text()
{
    return where([](const Node &value) { return !value.isMap() && !value.isList(); },
                 Tr::tr("a single value. Put it in quotes if it is text"), ofTypes(u"string number boolean null"_s));
}

Shape texts()
{
    return either(text(), listOf(text()));
}

Shape boolean()
{
    return where([](const Node &value) { return booleanOf(value).has_value(); }, Tr::tr("true or false"),
                 orText(ofTypes(u"boolean"_s), u"^([Tt]rue|[Ff]alse|TRUE|FALSE)$"_s));
}

Shape integer(int lowest, const QString &word)
{
    return where(
        [=](const Node &value) {
            bool isNumber = false;
            return (value.text().toInt(&isNumber) >= lowest && isNumber) || (!word.isEmpty() && value.text() == word);
        },
        Tr::tr("a whole number from %1 up").arg(lowest) + (word.isEmpty() ? word : Tr::tr(", or %1").arg(word)),
        orText({{u"type"_s, u"integer"_s}, {u"minimum"_s, lowest}},
               word.isEmpty() ? uR"(^-?\d+$)"_s : uR"(^(\d+|%1)$)"_s.arg(word)));
}

Shape duration()
{
    return where([](const Node &value) { return secondsOf(value).has_value(); },
                 Tr::tr("a number of seconds, or a time such as 90s, 5m or 1h"),
                 orText({{u"type"_s, u"number"_s}, {u"minimum"_s, 0}}, uR"(^\d+(\.\d+)? ?[smh]?$)"_s));
}

Shape choice(const QStringList &choices)
{
    return where([=](const Node &value) { return choices.contains(value.text()); },
                 Tr::tr("one of %1").arg(choices.join(u", ")), {{u"enum"_s, QJsonArray::fromStringList(choices)}});
}

Shape listOf(const Shape &item)
{
    const auto check = [=](const Node &value, const JsonPath &path, Faults &faults) {
        if (value.hasValue() && !value.isList())
            demand(Tr::tr("a list"), path, faults);
        const QList<Node> items = value.items();
        for (qsizetype index = 0; index < items.size(); ++index)
            item.check(items[index], path + JsonPath{QString::number(index)}, faults);
    };
    return Shape{check, ofTypes(u"array null"_s)}.with({{u"items"_s, item.schema}});
}

Shape mapOf(const Shape &entry)
{
    const auto check = [=](const Node &value, const JsonPath &path, Faults &faults) {
        if (value.hasValue() && !value.isMap())
            demand(Tr::tr("a map of names to values"), path, faults);
        for (const auto &[key, inner] : value.entries())
            entry.check(inner, path + JsonPath{key.text()}, faults);
    };
    return Shape{check, ofTypes(u"object null"_s)}.with({{u"additionalProperties"_s, entry.schema}});
}

Shape record(const Fields &fields)
{
    const auto checkField = [=](const Node &value, const JsonPath &path, Faults &faults) {
        const QString &key = path.last();
        if (fields.contains(key))
            fields[key].check(value, path, faults);
        else
            faults.append({Tr::tr("Unknown key '%1'.").arg(key) + suggestion(key, fields.keys()), path});
    };
    return mapOf({checkField})
        .with({{u"properties"_s, objectOf(fields, std::mem_fn(&Shape::schema))}, {u"additionalProperties"_s, false}});
}

Shape either(const Shape &first, const Shape &second, Node::Kind kind)
{
    return {[=](const Node &value, const JsonPath &path, Faults &faults) {
                (value.kind() == kind ? first : second).check(value, path, faults);
            },
            {{u"anyOf"_s, QJsonArray{first.schema, second.schema}}}};
}

} // namespace shapes
} // namespace flowbench
