#include "core/workspace/data_api/catalog_editor.h"

#include "core/common/base/json.h"
#include "core/workspace/data_api/statements_api.h"

namespace flowbench {
namespace {

QString quoted(CatalogName name)
{
    return u'`' + name.replaceInStrings(u"`"_s, u"``"_s).join(u"`.`") + u'`';
}

QJsonObject requestFor(const QStringList &statements, const QJsonObject &parameters = {})
{
    return {{u"statements"_s, QJsonArray::fromStringList(statements)}, {u"parameters"_s, parameters}};
}

QJsonObject schemaRequest(const CatalogFiles &files, const CatalogName &name, const QString &comment,
                          const TextMap &properties)
{
    QJsonObject parameters;
    const auto marker = [&](const QString &text) {
        const QString key = u"p%1"_s.arg(parameters.size());
        parameters.insert(key, QJsonObject{{u"value"_s, text}});
        return QString(u" :"_s + key);
    };
    QStringList pairs;
    for (const auto &[key, value] : properties.asKeyValueRange())
        pairs.append(marker(key) + u" ="_s + marker(value));
    const QString schema = quoted(name);
    const QString setting = u"DBPROPERTIES (%1)"_s.arg(pairs.join(u','));
    if (!files.hasSchema(name)) {
        const QString create = u"CREATE SCHEMA IF NOT EXISTS %1 COMMENT %2 %3"_s.arg(
            schema, marker(comment), pairs.isEmpty() ? QString() : u"WITH "_s + setting);
        return requestFor({create}, parameters);
    }
    QStringList statements{u"COMMENT ON SCHEMA %1 IS %2"_s.arg(schema, marker(comment))};
    if (!pairs.isEmpty())
        statements.append(u"ALTER SCHEMA %1 SET %2"_s.arg(schema, setting));
    for (const QString &key : toTextMap(files.schemaJson(name).value(u"properties")).keys()) {
        if (!properties.contains(key))
            statements.append(u"ALTER SCHEMA %1 UNSET DBPROPERTIES (%2)"_s.arg(schema, marker(key)));
    }
    return requestFor(statements, parameters);
}

} // namespace

bool CatalogEditor::needsSpark(const Sandbox &sandbox) const
{
    return !sandbox.isPersistent() || m_compute.holdsCatalogs(sandbox);
}

void CatalogEditor::createCatalog(const Sandbox &sandbox, const CatalogName &name, const Done &done) const
{
    if (needsSpark(sandbox))
        m_statements.run(sandbox, requestFor({u"CREATE CATALOG "_s + quoted(name)}), done);
    else
        done(CatalogFiles(sandbox).writeSchema({name.first(), u"default"_s}, {}, {}));
}

void CatalogEditor::dropCatalog(const Sandbox &sandbox, const CatalogName &name, const Done &done) const
{
    m_statements.run(sandbox, requestFor({u"DROP CATALOG %1 CASCADE"_s.arg(quoted(name))}), done);
}

void CatalogEditor::setSchema(const Sandbox &sandbox, const CatalogName &name, const QString &comment,
                              const TextMap &properties, const Done &done) const
{
    for (const QString &key : {u"comment"_s, u"location"_s, u"owner"_s}) {
        if (properties.contains(key))
            return done(badInput(u"The property '%1' is reserved."_s.arg(key)));
    }
    const CatalogFiles files(sandbox);
    if (needsSpark(sandbox))
        m_statements.run(sandbox, schemaRequest(files, name, comment, properties), done);
    else
        done(files.writeSchema(name, comment, properties));
}

void CatalogEditor::dropSchema(const Sandbox &sandbox, const CatalogName &name, const Done &done) const
{
    if (const CatalogFiles files(sandbox); needsSpark(sandbox) || !files.isEmpty(name) || name.last() == u"default")
        m_statements.run(sandbox, requestFor({u"DROP SCHEMA IF EXISTS %1 CASCADE"_s.arg(quoted(name))}), done);
    else
        done(files.removeEmptySchema(name));
}

void CatalogEditor::dropTable(const Sandbox &sandbox, const CatalogName &name, const Done &done) const
{
    const bool isView = CatalogFiles(sandbox).tableJson(name).value(u"table_type") == u"VIEW"_s;
    m_statements.run(sandbox, requestFor({u"DROP %1 %2"_s.arg(isView ? u"VIEW"_s : u"TABLE"_s, quoted(name))}), done);
}

} // namespace flowbench
