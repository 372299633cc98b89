#include "core/model/jobs/sql_objects.h"

#include "core/common/base/files.h"

#include <QLocale>

namespace flowbench {

namespace {

std::optional<QString> defaultOf(const QJsonValue &parameter)
{
    if (parameter[u"text_value"].isObject())
        return plainText(parameter[u"text_value"][u"value"]);
    if (const QJsonValue number = parameter[u"numeric_value"][u"value"]; !number.isUndefined())
        return number.isDouble() ? QString::number(number.toDouble(), 'f', QLocale::FloatingPointShortest)
                                 : plainText(number);
    const QJsonValue choice = parameter[u"enum_value"];
    if (choice[u"values"].toArray().size() == 1 && !choice[u"multi_values_options"].isObject())
        return plainText(choice[u"values"][0]);
    return std::nullopt;
}

} // namespace

Result<TextMap> queryParameters(const QJsonObject &query, const TextMap &given)
{
    TextMap values = given;
    for (const QJsonValue parameter : query[u"parameters"].toArray()) {
        const QString name = parameter[u"name"].toString();
        if (values.contains(name))
            continue;
        if (const std::optional<QString> value = defaultOf(parameter)) {
            values.insert(name, *value);
            continue;
        }
        const QString kind = parameter.toObject().keys().filter(u"_value"_s).value(0, Tr::tr("none"));
        return badInput(Tr::tr("The saved query's parameter '%1' has no default that is text, a number or a single "
                               "choice (%2). Set it under task_params.")
                            .arg(name, kind));
    }
    return values;
}

Result<QJsonObject> readAlertFile(const QString &path)
{
    return readFile(path).and_then(parseJson).map([](const QJsonValue &file) {
        QJsonObject alert = file.toObject();
        if (alert.contains(u"query_lines"))
            alert.insert(u"query_text", toTextList(alert.take(u"query_lines")).join(u'\n'));
        return alert;
    });
}

} // namespace flowbench
