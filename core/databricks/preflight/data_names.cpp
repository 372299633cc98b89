#include "core/databricks/preflight/data_names.h"

#include "core/common/base/storage_paths.h"
#include "core/common/runtime/python_helper.h"

#include <QRegularExpression>
#include <QSet>

namespace flowbench::preflight {
namespace {

DataName readName(const QJsonValue &json, const DataNameSources &source)
{
    static const QStringList kinds{u"table"_s, u"schema"_s, u"path"_s, u"checkpoint"_s};
    SourceLocation place = source.texts.value(json[u"text"].toInt()).location;
    // A location with a column is that of a YAML value, whose lines may not match the lines of the text.
    if (place.line > 0 && place.column == 0)
        place.line += json[u"line"].toInt();
    return {static_cast<DataName::Kind>(kinds.indexOf(json[u"kind"].toString())), json[u"name"].toString(), place};
}

} // namespace

bool DataName::isIn(const QString &schema) const
{
    const QString start = isFiles() ? u"/Volumes/%1/"_s.arg(QString(schema).replace(u'.', u'/')) : schema + u'.';
    return (isFiles() ? mountedPath(name) + u'/' : name + u'.').startsWith(start, Qt::CaseInsensitive);
}

Result<QList<QList<DataName>>> namesIn(const QList<DataNameSources> &all)
{
    const QJsonArray questions = arrayOf(all, [](const DataNameSources &source) {
        const auto textJson = [](const DataNameSources::Text &text) {
            return QJsonObject{{u"role"_s, text.role}, {u"text"_s, text.text}};
        };
        return QJsonObject{{u"parameters"_s, toJsonObject(source.parameters)},
                           {u"texts"_s, arrayOf(source.texts, textJson)}};
    });
    const bool hasTexts =
        std::ranges::any_of(all, [](const DataNameSources &source) { return !source.texts.isEmpty(); });
    const QJsonValue answers = TRY((hasTexts ? runPythonHelper(u"data_names"_s, questions) : QJsonValue()));
    QList<QList<DataName>> names;
    for (const DataNameSources &source : all)
        names.append(readList(answers[names.size()], [&](const QJsonValue &json) { return readName(json, source); }));
    return names;
}

void DataNameSources::add(const QString &role, const QString &text, const SourceLocation &place)
{
    if (!text.isEmpty())
        texts.append({text, role, place});
}

void DataNameSources::addValues(const QJsonValue &values, const SourceLocation &place)
{
    if (const QString text = values.toString(); text.startsWith(u'[') || text.startsWith(u'{')) {
        if (const Result<QJsonValue> json = parseJson(text.toUtf8()))
            return addValues(*json, place);
    }
    if (values.isString())
        return add(u"text"_s,
                   values.toString().startsWith(u"--") ? values.toString().section(u'=', 1) : values.toString(), place);
    for (const QJsonValue item : values.toArray())
        addValues(item, place);
    for (const QJsonValue item : values.toObject())
        addValues(item, place);

    static const QRegularExpression schemaWord(u"(?i)schema|database"_s);
    static const QRegularExpression name(uR"(\A[\w`-]+(\.[\w`-]+)?\z)"_s);
    const TextMap named = namedParameters(values);
    for (const auto &[key, schema] : named.asKeyValueRange()) {
        if (!key.contains(schemaWord) || !schema.contains(name))
            continue;
        const QString catalog = named.value(QString(key).replace(schemaWord, u"catalog"_s),
                                            named.value(u"catalog"_s, named.value(u"catalog_name"_s)));
        if (schema.contains(u'.') || !catalog.isEmpty())
            add(u"schema"_s, schema.contains(u'.') ? schema : catalog + u'.' + schema, place);
    }
}

TextMap namedParameters(const QJsonValue &parameters)
{
    TextMap named = toTextMap(parameters);
    const QStringList words = toTextList(parameters);
    for (qsizetype index = 0; index < words.size(); ++index) {
        if (const QString &word = words[index]; word.startsWith(u"--"))
            named.insert(word.section(u'=', 0, 0).mid(2),
                         word.contains(u'=') ? word.section(u'=', 1) : words.value(index + 1));
    }
    return named;
}

} // namespace flowbench::preflight
