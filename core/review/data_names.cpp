#include "core/review/data_names.h"

#include "core/base/json.h"

#include <QRegularExpression>
#include <QSet>

namespace flowbench::review {
namespace {

QSet<QString> wordSet(const QString &words)
{
    const QStringList list = words.split(u' ');
    return {list.begin(), list.end()};
}

SourceLocation placeAt(SourceLocation start, const QString &text, qsizetype offset)
{
    // A place with a column is that of a YAML value, whose lines need not be the text's.
    if (start.line > 0 && start.column == 0)
        start.line += int(QStringView(text).first(offset).count(u'\n'));
    return start;
}

/// Rather than a setting, a class, a host, a file or a version.
bool looksLikeTable(const QString &text)
{
    static const QRegularExpression threeParts(uR"(\A(?:(?:[\w…-]+|`[^`]+`)(?:\.|\z)){3}(?<!\.)\z)"_s,
                                               QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression other(
        uR"((?i)\A(v?\d+|spark|pyspark|org|com|io|java|www|fs|delta|pipelines|cloudFiles)\.)"
        uR"(|\.(com|net|org|io|csv|json|jsonl|parquet|txt|gz|zip|py|sql|ya?ml|whl|jar|xlsx?|html)\z)"_s);
    return text.contains(threeParts) && !text.contains(other);
}

} // namespace

bool DataName::isIn(const QString &schema) const
{
    const QString start =
        kind == Kind::Path ? u"/Volumes/%1/"_s.arg(QString(schema).replace(u'.', u'/')) : schema + u'.';
    return (name + u'.').startsWith(start, Qt::CaseInsensitive);
}

QString NameFinder::filled(const QString &text) const
{
    static const QRegularExpression gap(uR"(\$\{([^{}\n]*)\}|\{\{ *([^{}\n]*?) *\}\})"_s);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : gap.globalMatch(text)) {
        const QString name = match.captured(match.lastCapturedIndex());
        result += text.sliced(done, match.capturedStart() - done)
                  + m_parameters.value(name, m_parameters.value(name.toLower().replace(u'_', u'-'), unknownText));
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
}

void NameFinder::add(DataName::Kind kind, const QStringList &parts, const SourceLocation &place)
{
    const auto isKnown = [](const QString &part) { return part.count(unknownText) < part.size(); };
    if (std::ranges::any_of(parts, isKnown))
        m_names.append({kind, parts.join(u'.').toLower(), place});
}

void NameFinder::addPaths(const QString &text, const SourceLocation &start)
{
    static const QRegularExpression path(
        uR"(/Volumes(?:/[\w…-]+){1,3}|\b(?:s3[an]?|abfss?|wasbs?|adl|gs)://[^\s'"`,)]+)"
        uR"(|(?:\bdbfs:|(?<![\w/])/dbfs|(?<![\w/:])(?=/mnt/))/(?!Volumes/|databricks-datasets)[^\s'"`,)]+)"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    for (const QRegularExpressionMatch &match : path.globalMatch(text))
        m_names.append({DataName::Kind::Path, match.captured(), placeAt(start, text, match.capturedStart())});
}

void NameFinder::addSql(const QString &sql, const SourceLocation &start)
{
    static const QSet<QString> beforeTables =
        wordSet(u"FROM JOIN INTO TABLE UPDATE USING VIEW EXISTS OVERWRITE CLONE LIKE STREAM OPTIMIZE VACUUM TRUNCATE "
                "DESCRIBE HISTORY DETAIL EXTENDED RESTORE FUNCTION VOLUME CALL TO"_s);
    // After the others, a name of two parts may be a column or a module.
    static const QSet<QString> onlyBeforeTables =
        wordSet(u"JOIN INTO TABLE UPDATE VIEW OVERWRITE CLONE OPTIMIZE VACUUM"_s);
    static const QSet<QString> clauses = wordSet(u"SELECT FROM WHERE ON BY SET HAVING VALUES ;"_s);
    const QString text = filled(sql);
    const QList<SqlToken> tokens = sqlTokens(text, m_parameters);
    QString clause;
    bool isQuery = false;
    for (qsizetype at = 0; at < tokens.size(); ++at) {
        const SqlToken &token = tokens[at];
        const QString before = tokens.value(at - 1).keyword;
        const QString second = tokens.value(at - 2).keyword;
        const auto place = [&] { return placeAt(start, text, token.start); };
        const QString afterUse = tokens.value(at + 2).keyword;
        const bool isStatement = at + 3 >= tokens.size() || afterUse == u";" || tokens[at + 3].keyword == u";";
        if (token.kind == SqlToken::Kind::Text && token.text.contains(u'/'))
            addPaths(token.text, place());
        else if ((at == 0 || before == u";") && isStatement && m_session.follow(tokens, at)
                 && tokens.value(at + 1).keyword != u"CATALOG")
            add(DataName::Kind::Schema, {m_session.catalog, m_session.schema}, place());
        clause = clauses.contains(token.keyword) ? token.keyword : clause;
        isQuery |= token.keyword == u"SELECT" || token.keyword == u"DELETE";
        if (token.parts.size() < 2)
            continue;
        const bool isSchema = before == u"SCHEMA" || before == u"DATABASE" || before == u"EXISTS";
        const bool isSource = (before == u"," && clause == u"FROM") || (before == u"(" && second == u"STREAM");
        if (token.text.contains(u'/'))
            addPaths(token.text, place());
        else if (token.parts.size() == 3 && (isSource || beforeTables.contains(before)))
            add(DataName::Kind::Table, token.parts, place());
        else if (token.parts.size() == 2 && isSchema
                 && !QStringView(text).first(token.start).right(25).contains(u"TABLE", Qt::CaseInsensitive))
            add(DataName::Kind::Schema, token.parts, place());
        else if (token.parts.size() == 2 && token.parts.first().toUpper() != u"LIVE"
                 && (onlyBeforeTables.contains(before) || isSchema
                     || (isQuery && before == u"FROM" && second != u"DISTINCT"
                         && tokens.value(at + 1).keyword != u")")))
            add(DataName::Kind::Table, m_session.completed(token.parts), place());
    }
}

void NameFinder::addTable(const QString &name, const SourceLocation &place)
{
    const QString text = filled(name).remove(u'`');
    if (text.contains(u'/'))
        addPaths(text, place);
    else if (text.contains(u'.') && !text.startsWith(u"live.", Qt::CaseInsensitive))
        add(DataName::Kind::Table, m_session.completed(text.split(u'.')), place);
}

void NameFinder::addSchema(const QString &name, const SourceLocation &place)
{
    add(DataName::Kind::Schema, m_session.completed(QString(name).remove(u'`').split(u'.'), 2), place);
}

void NameFinder::addText(const QString &text, const SourceLocation &start)
{
    static const QRegularExpression sql(
        uR"((?i)\A[\s(]*(--|/\*|(select|with|insert|update|delete|merge|create|drop|alter|truncate|copy|optimize|vacuum)\s))"_s);
    const QString whole = filled(text);
    if (looksLikeTable(whole) && !(whole.startsWith(unknownText) && whole.endsWith(unknownText)))
        addTable(text, start);
    else if (whole.contains(sql))
        addSql(text, start);
    else
        addPaths(whole, start);
}

void NameFinder::addValues(const QJsonValue &values, const SourceLocation &place)
{
    if (const QString text = values.toString(); text.startsWith(u'[') || text.startsWith(u'{')) {
        if (const Result<QJsonValue> json = parseJson(text.toUtf8()))
            return addValues(*json, place);
    }
    if (values.isString())
        return addText(values.toString().startsWith(u"--") ? values.toString().section(u'=', 1) : values.toString(),
                       place);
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
            addSchema(schema.contains(u'.') ? schema : catalog + u'.' + schema, place);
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

} // namespace flowbench::review
