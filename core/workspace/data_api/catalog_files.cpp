#include "core/workspace/data_api/catalog_files.h"

#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/common/base/storage_paths.h"
#include "core/workspace/data_api/column_json.h"
#include "core/workspace/data_api/confined_path.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrl>

namespace flowbench {
namespace {

constexpr int mirrorFormat = 1;
constexpr qsizetype maxEncodedNameBytes = 240;

/// Encodes a name as Java's URLEncoder does, and also encodes dots.
QString encoded(const QString &name)
{
    return QString::fromLatin1(name.toUtf8().toPercentEncoding(" *", ".~").replace(' ', '+'));
}

QStringList namesIn(const QString &folder, const QString &pattern, QDir::Filters kinds)
{
    QStringList names;
    for (const QString &file : QDir(folder).entryList({pattern}, kinds | QDir::NoDotAndDotDot))
        names.append(QUrl::fromPercentEncoding(file.section(u'.', 0, 0).toLatin1().replace('+', ' ')));
    return names;
}

QJsonObject readObject(const QString &file)
{
    return QJsonDocument::fromJson(readFile(file).value_or(QByteArray())).object();
}

QString folderOfLocation(const QString &location, const Sandbox &sandbox)
{
    const QString path = mountedPath(QUrl::fromPercentEncoding(location.toUtf8()));
    return path.isEmpty() ? QUrl(location).toLocalFile() : sandbox.realPath(path);
}

/// Returns the table's latest `metaData` action. A version's `.crc` file repeats it, which saves reading older commits.
QJsonObject deltaMetadata(const QString &folder)
{
    const QDir log(folder + u"/_delta_log"_s);
    for (const QString &commit : log.entryList({u"[0-9]*.json"_s}, QDir::Files, QDir::Name | QDir::Reversed)) {
        if (const QJsonObject sum = readObject(log.filePath(commit.chopped(4) + u"crc"_s)); sum.contains(u"metadata"))
            return sum[u"metadata"].toObject();
        for (const QByteArray &action : readFile(log.filePath(commit)).value_or(QByteArray()).split('\n')) {
            if (action.startsWith("{\"metaData\""))
                return QJsonDocument::fromJson(action).object().value(u"metaData").toObject();
        }
    }
    return {};
}

} // namespace

Result<CatalogName> checkedName(const QStringList &parts, qsizetype length)
{
    static const QRegularExpression allowed(uR"(\A(?!.*\$\{)[^./ \x00-\x1f\x7f]+\z)"_s);
    CatalogName name;
    for (const QString &part : parts) {
        if (encoded(part).size() > maxEncodedNameBytes)
            return badInput(
                u"A name has at most %1 letters, and fewer if they are not ASCII."_s.arg(maxEncodedNameBytes));
        if (!allowed.match(part).hasMatch())
            return badInput(u"'%1' is no valid name: it is empty, or has a space, '.', '/' or '${'."_s.arg(part));
        name.append(part.toLower());
    }
    if (name.size() != length)
        return badInput(u"The name '%1' must have %2 parts."_s.arg(parts.join(u'.'), QString::number(length)));
    return name;
}

QString CatalogFiles::fileFor(const CatalogName &name, QStringView suffix) const
{
    QString file = m_sandbox.dataFolder + u"/catalog"_s;
    for (const QString &part : name)
        file += u'/' + encoded(part);
    return file + suffix.toString();
}

QList<CatalogName> CatalogFiles::declaredSchemas() const
{
    QList<CatalogName> names;
    if (!QFileInfo::exists(fileFor({u"main"_s})))
        names.append({u"main"_s, u"default"_s});
    for (const QString &schema : m_sandbox.schemas) {
        if (const CatalogName name = schema.toLower().split(u'.'); !QFileInfo::exists(fileFor(name.first(1))))
            names << name << CatalogName{name.first(), u"default"_s};
    }
    return names;
}

QStringList CatalogFiles::catalogs() const
{
    QStringList names = namesIn(fileFor({}), u"*"_s, QDir::Dirs);
    for (const CatalogName &schema : declaredSchemas())
        names.append(schema.first());
    // Hide `__databricks_internal`, where pipelines keep their internal data.
    names.removeIf(
        [this](const QString &name) { return name == u"__databricks_internal" || schemasIn(name).isEmpty(); });
    return names;
}

QStringList CatalogFiles::schemasIn(const QString &catalog) const
{
    QStringList names = namesIn(fileFor({catalog}), u"*.schema"_s, QDir::Files);
    for (const CatalogName &schema : declaredSchemas()) {
        if (schema.first() == catalog)
            names.append(schema.last());
    }
    return names;
}

QStringList CatalogFiles::tablesIn(const CatalogName &schema) const
{
    return namesIn(fileFor(schema), u"*.table"_s, QDir::Files);
}

bool CatalogFiles::isEmpty(const CatalogName &schema) const
{
    return namesIn(fileFor(schema), u"*"_s, QDir::Files).isEmpty();
}

QJsonObject CatalogFiles::describe(const CatalogName &name, qint64 createdMs) const
{
    QJsonObject json{{u"name"_s, name.last()},
                     {u"full_name"_s, name.join(u'.')},
                     {u"owner"_s, m_sandbox.user},
                     {u"created_by"_s, m_sandbox.user},
                     {u"created_at"_s, createdMs}};
    if (name.size() > 1)
        json.insert(u"catalog_name", name[0]);
    if (name.size() > 2)
        json.insert(u"schema_name", name[1]);
    return json;
}

QJsonObject CatalogFiles::catalogJson(const CatalogName &name) const
{
    QJsonObject json = describe(name, 0);
    json.remove(u"created_at");
    json.insert(u"catalog_type", u"MANAGED_CATALOG"_s);
    return json;
}

QJsonObject CatalogFiles::schemaJson(const CatalogName &name) const
{
    const QString file = fileFor(name, u".schema");
    const QJsonObject entry = readObject(file);
    const QFileInfo stamped(entry.isEmpty() ? m_sandbox.dataFolder : file);
    QJsonObject json = describe(name, stamped.lastModified().toMSecsSinceEpoch());
    if (!entry[u"comment"].toString().isEmpty())
        json.insert(u"comment", entry[u"comment"]);
    QJsonObject properties = entry[u"properties"].toObject();
    json.insert(u"storage_root", properties.take(storageRootProperty));
    properties.remove(u"comment");
    properties.remove(u"owner");
    if (!properties.isEmpty())
        json.insert(u"properties", properties);
    return json;
}

QJsonObject CatalogFiles::tableJson(const CatalogName &name) const
{
    const QJsonObject entry = readObject(tableFile(name));
    const QString format = entry[u"provider"].toString().toUpper();
    const QString location = entry[u"location"].toString();
    // Spark's catalog holds little metadata for a Delta table, so read the Delta log.
    const QJsonObject delta = format == u"DELTA" ? deltaMetadata(folderOfLocation(location, m_sandbox)) : QJsonObject();
    const auto fact = [&](QStringView inCatalog, QStringView inLog) {
        return delta.isEmpty() ? entry[inCatalog] : delta[inLog];
    };
    QJsonObject properties = fact(u"properties", u"configuration").toObject();
    QJsonObject json = describe(name, entry[u"created_ms"].toInteger());
    // The SQL dialect translation uses table properties for what Delta cannot store.
    json.insert(u"table_type", properties.value(u"flowbench.kind").toString(entry[u"type"].toString()));
    json.insert(u"view_definition",
                entry.contains(u"view_text") ? entry[u"view_text"] : properties.value(u"flowbench.query"));
    for (const QString &key : properties.keys()) {
        if (key.startsWith(u"flowbench.") || key.startsWith(u"view."))
            properties.remove(key);
    }
    json.insert(u"properties", properties);
    json.insert(u"comment", fact(u"comment", u"description"));
    json.insert(u"columns",
                columnsJson(parseJson(fact(u"schema", u"schemaString").toString().toUtf8()).value_or(QJsonValue()),
                            toTextList(fact(u"partitioned_by", u"partitionColumns"))));
    if (!format.isEmpty())
        json.insert(u"data_source_format", format);
    if (!location.isEmpty())
        json.insert(u"storage_location", QString(location).replace(u"dbfs://<sandbox>/"_s, u"dbfs:/"_s));
    return json;
}

Result<> CatalogFiles::writeSchema(const CatalogName &name, const QString &comment, const TextMap &properties) const
{
    const auto write = [this](const CatalogName &schema, const QString &text, const TextMap &pairs) {
        const QJsonObject entry{
            {u"flowbench"_s, mirrorFormat}, {u"comment"_s, text}, {u"properties"_s, toJsonObject(pairs)}};
        return writeFile(fileFor(schema, u".schema"), compactJson(entry));
    };
    // A catalog starts with the schema `default`.
    const bool isNewCatalog = namesIn(fileFor(name.first(1)), u"*.schema"_s, QDir::Files).isEmpty();
    TRY((isNewCatalog ? write({name.first(), u"default"_s}, {}, {}) : Result<>()));
    return write(name, comment, properties);
}

Result<> CatalogFiles::removeEmptySchema(const CatalogName &name) const
{
    return discardTree(fileFor(name)).and_then([&] { return removeTree(fileFor(name, u".schema")); });
}

} // namespace flowbench
