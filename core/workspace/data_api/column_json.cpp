#include "core/workspace/data_api/column_json.h"

#include "core/common/base/json.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

QString typeText(const QJsonValue &type)
{
    static const TextMap sqlNames{
        {u"byte"_s, u"tinyint"_s}, {u"short"_s, u"smallint"_s}, {u"integer"_s, u"int"_s}, {u"long"_s, u"bigint"_s}};
    if (type.isString())
        return sqlNames.value(type.toString(), type.toString());
    const QString kind = type[u"type"].toString();
    if (kind == u"array")
        return u"array<%1>"_s.arg(typeText(type[u"elementType"]));
    if (kind == u"map")
        return u"map<%1,%2>"_s.arg(typeText(type[u"keyType"]), typeText(type[u"valueType"]));
    if (kind != u"struct")
        return typeText(type[u"sqlType"].isUndefined() ? kind : type[u"sqlType"]);
    const QStringList fields = readList(type[u"fields"], [](const QJsonValue &field) -> QString {
        return field[u"name"].toString() + u':' + typeText(field[u"type"]);
    });
    return u"struct<%1>"_s.arg(fields.join(u','));
}

QString typeName(const QJsonValue &type)
{
    static const TextMap apiNames{{u"INTEGER"_s, u"INT"_s},
                                  {u"VOID"_s, u"NULL"_s},
                                  {u"VARCHAR"_s, u"STRING"_s},
                                  {u"UDT"_s, u"USER_DEFINED_TYPE"_s}};
    const QString name = type.toString(type[u"type"].toString()).section(u'(', 0, 0).section(u' ', 0, 0).toUpper();
    return apiNames.value(name, name);
}

} // namespace

QJsonArray columnsJson(const QJsonValue &schema, const QStringList &partitionColumns)
{
    static const QRegularExpression decimal(uR"(\Adecimal\((\d+),(\d+)\))"_s);
    QJsonArray columns;
    for (const QJsonArray fields = schema[u"fields"].toArray(); const QJsonValue field : fields) {
        const QString text = typeText(field[u"type"]);
        QJsonObject column{
            {u"name"_s, field[u"name"]}, {u"position"_s, columns.size()},    {u"type_name"_s, typeName(field[u"type"])},
            {u"type_text"_s, text},      {u"type_json"_s, plainText(field)}, {u"nullable"_s, field[u"nullable"]}};
        column.insert(u"comment", field[u"metadata"][u"comment"]);
        if (const QRegularExpressionMatch digits = decimal.match(text); digits.hasMatch()) {
            column.insert(u"type_precision", digits.captured(1).toInt());
            column.insert(u"type_scale", digits.captured(2).toInt());
        }
        if (text.startsWith(u"interval "))
            column.insert(u"type_interval_type", text.section(u' ', 1).toUpper());
        if (const qsizetype index = partitionColumns.indexOf(field[u"name"].toString()); index >= 0)
            column.insert(u"partition_index", index);
        columns.append(column);
    }
    return columns;
}

} // namespace flowbench
