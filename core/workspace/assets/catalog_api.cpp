#include "core/workspace/assets/catalog_api.h"

#include "core/base/json.h"
#include "core/workspace/assets/calls.h"
#include "core/workspace/assets/volumes.h"

namespace flowbench {
namespace {

constexpr QStringView metastoreId = u"f10b0000-0000-4000-8000-000000000001";

tl::unexpected<Error> missing(const QString &kind, const CatalogName &name)
{
    return failWithCode(Error::Kind::NotFound, kind.toUpper() + u"_DOES_NOT_EXIST"_s,
                        u"%1 '%2' does not exist."_s.arg(kind, name.join(u'.')));
}

/// The calls of one request, in one sandbox.
class CatalogCall {
public:
    CatalogCall(const ApiCall &call, const Sandbox &sandbox)
        : m_call(call), m_sandbox(sandbox), m_files(sandbox), m_volumes(sandbox)
    {
    }

    [[nodiscard]] ApiResult listCatalogs() const
    {
        return page(u"catalogs"_s, m_files.catalogs(), [this](const QString &name) { return catalogJson({name}); });
    }

    [[nodiscard]] ApiResult getCatalog() const
    {
        return nameInPath(1).and_then(checked(&CatalogCall::requireCatalog)).map([this](const CatalogName &name) {
            return catalogJson(name);
        });
    }

    [[nodiscard]] ApiResult listSchemas() const
    {
        return nameInFields({u"catalog_name"_s})
            .and_then(checked(&CatalogCall::requireCatalog))
            .and_then([this](const CatalogName &catalog) {
                return page(u"schemas"_s, m_files.schemasIn(catalog[0]),
                            [&](const QString &name) { return m_files.schemaJson({catalog[0], name}); });
            });
    }

    [[nodiscard]] ApiResult getSchema() const
    {
        return schemaInPath().map([this](const CatalogName &name) { return m_files.schemaJson(name); });
    }

    void createSchema(const CatalogEditor &editor, const ApiReply &reply) const
    {
        const Result<CatalogName> name = nameInFields({u"catalog_name"_s, u"name"_s});
        if (!name)
            return reply(fail(name.error()));
        if (m_files.hasSchema(*name))
            return reply(alreadyExists(u"Schema '%1' already exists."_s.arg(name->join(u'.'))));
        setSchema(editor, *name, m_call.body, reply);
    }

    void updateSchema(const CatalogEditor &editor, const ApiReply &reply) const
    {
        const Result<CatalogName> name = schemaInPath().and_then(checked(&CatalogCall::refuseRenaming));
        if (!name)
            return reply(fail(name.error()));
        QJsonObject schema = m_files.schemaJson(*name);
        for (const QString &key : m_call.body.keys())
            schema.insert(key, m_call.body[key]);
        setSchema(editor, *name, schema, reply);
    }

    void deleteSchema(const CatalogEditor &editor, const ApiReply &reply) const
    {
        const Result<CatalogName> name = schemaInPath();
        if (!name)
            return reply(fail(name.error()));
        if (!m_call.flag(u"force") && !(m_files.isEmpty(*name) && m_volumes.namesIn(*name).isEmpty()))
            return reply(failWithCode(Error::Kind::BadInput, u"SCHEMA_NOT_EMPTY"_s,
                                      u"Schema '%1' is not empty."_s.arg(name->join(u'.'))));
        editor.dropSchema(m_sandbox, *name, [reply, volumes = m_volumes, schema = *name](Result<> dropped) {
            for (const QString &volume : volumes.namesIn(schema))
                dropped = dropped.and_then([&] { return volumes.remove({schema[0], schema[1], volume}); });
            reply(dropped.map(emptyAnswer));
        });
    }

    [[nodiscard]] ApiResult listTables() const
    {
        return nameInFields({u"catalog_name"_s, u"schema_name"_s})
            .and_then(checked(&CatalogCall::requireSchema))
            .and_then([this](const CatalogName &schema) {
                return page(u"tables"_s, m_files.tablesIn(schema), [&](const QString &name) {
                    QJsonObject table = m_files.tableJson({schema[0], schema[1], name});
                    for (const QString &field : {u"columns"_s, u"properties"_s}) {
                        if (m_call.flag(QString(u"omit_"_s + field)))
                            table.remove(field);
                    }
                    return table;
                });
            });
    }

    [[nodiscard]] ApiResult getTable() const
    {
        return tableInPath().map([this](const CatalogName &name) { return m_files.tableJson(name); });
    }

    [[nodiscard]] ApiResult tableExists() const
    {
        return nameInPath(3).map([this](const CatalogName &name) {
            return QJsonObject{{u"table_exists"_s, requireTable(name).has_value()}};
        });
    }

    void deleteTable(const CatalogEditor &editor, const ApiReply &reply) const
    {
        if (const Result<CatalogName> name = tableInPath())
            editor.dropTable(m_sandbox, *name, [reply](const Result<> &dropped) { reply(dropped.map(emptyAnswer)); });
        else
            reply(fail(name.error()));
    }

    [[nodiscard]] ApiResult listVolumes() const
    {
        return nameInFields({u"catalog_name"_s, u"schema_name"_s}).and_then([this](const CatalogName &schema) {
            // A path supplies a volume, but not the schema above it.
            const QStringList names = m_volumes.namesIn(schema);
            return (names.isEmpty() ? requireSchema(schema) : Result<>()).and_then([&] {
                return page(u"volumes"_s, names,
                            [&](const QString &name) { return m_volumes.json({schema[0], schema[1], name}); });
            });
        });
    }

    [[nodiscard]] ApiResult getVolume() const
    {
        return volumeInPath().map([this](const CatalogName &name) { return m_volumes.json(name); });
    }

    void createVolume(const CatalogEditor &editor, const ApiReply &reply) const
    {
        const Result<CatalogName> name = nameInFields({u"catalog_name"_s, u"schema_name"_s, u"name"_s});
        if (!name)
            return reply(fail(name.error()));
        if (m_call.text(u"volume_type") == u"EXTERNAL")
            return reply(notSupported(u"creating an EXTERNAL volume"_s));
        if (m_volumes.has(*name))
            return reply(alreadyExists(u"Volume '%1' already exists."_s.arg(name->join(u'.'))));
        const auto create = [reply, volumes = m_volumes, name = *name,
                             comment = m_call.text(u"comment")](const Result<> &ready) {
            reply(ready.and_then([&] { return volumes.put(name, comment); }).map([&] { return volumes.json(name); }));
        };
        if (m_files.hasSchema(*name) || m_sandbox.isStrict)
            create(requireSchema(name->first(2)));
        else
            editor.setSchema(m_sandbox, name->first(2), {}, {}, create);
    }

    [[nodiscard]] ApiResult updateVolume() const
    {
        return volumeInPath().and_then(checked(&CatalogCall::refuseRenaming)).and_then([this](const CatalogName &name) {
            return (m_call.body.contains(u"comment") ? m_volumes.put(name, m_call.text(u"comment")) : Result<>())
                .map([&] { return m_volumes.json(name); });
        });
    }

    [[nodiscard]] ApiResult deleteVolume() const
    {
        return volumeInPath()
            .and_then([this](const CatalogName &name) { return m_volumes.remove(name); })
            .map(emptyAnswer);
    }

private:
    using Check = Result<> (CatalogCall::*)(const CatalogName &) const;

    [[nodiscard]] std::function<Result<CatalogName>(const CatalogName &)> checked(Check check) const
    {
        return [this, check](const CatalogName &name) { return (this->*check)(name).map([&] { return name; }); };
    }

    [[nodiscard]] Result<> requireCatalog(const CatalogName &name) const
    {
        return m_files.catalogs().contains(name[0]) ? Result<>() : missing(u"Catalog"_s, name);
    }

    [[nodiscard]] Result<> requireSchema(const CatalogName &name) const
    {
        return m_files.hasSchema(name) ? Result<>() : missing(u"Schema"_s, name);
    }

    [[nodiscard]] Result<> requireTable(const CatalogName &name) const
    {
        return m_files.tablesIn(name.first(2)).contains(name[2]) ? Result<>() : missing(u"Table"_s, name);
    }

    [[nodiscard]] Result<> requireVolume(const CatalogName &name) const
    {
        return m_volumes.has(name) ? Result<>() : missing(u"Volume"_s, name);
    }

    [[nodiscard]] Result<> refuseRenaming(const CatalogName &name) const
    {
        const QString wanted = m_call.text(u"new_name").toLower();
        return wanted.isEmpty() || wanted == name.last() ? Result<>() : notSupported(u"new_name"_s);
    }

    [[nodiscard]] Result<CatalogName> nameInPath(qsizetype length) const
    {
        return checkedName(m_call.query[u"full_name"].toString().remove(u'`').split(u'.'), length);
    }

    [[nodiscard]] Result<CatalogName> nameInFields(const QStringList &fields) const
    {
        QStringList parts;
        for (const QString &field : fields) {
            parts.append(m_call.text(field));
            if (parts.last().isEmpty())
                return badInput(u"%1 is required."_s.arg(field));
        }
        return checkedName(parts, parts.size());
    }

    [[nodiscard]] Result<CatalogName> schemaInPath() const
    {
        return nameInPath(2).and_then(checked(&CatalogCall::requireSchema));
    }

    [[nodiscard]] Result<CatalogName> tableInPath() const
    {
        return nameInPath(3).and_then(checked(&CatalogCall::requireTable));
    }

    [[nodiscard]] Result<CatalogName> volumeInPath() const
    {
        return nameInPath(3).and_then(checked(&CatalogCall::requireVolume));
    }

    [[nodiscard]] ApiResult page(const QString &field, const QStringList &names,
                                 const std::function<QJsonObject(const QString &)> &entryFor) const
    {
        return pageOf(m_call, {field, u"max_results"_s}, names, entryFor);
    }

    [[nodiscard]] QJsonObject catalogJson(const CatalogName &name) const
    {
        QJsonObject json = m_files.describe(name, 0);
        json.remove(u"created_at");
        json.insert(u"catalog_type", u"MANAGED_CATALOG"_s);
        return json;
    }

    void setSchema(const CatalogEditor &editor, const CatalogName &name, const QJsonObject &schema,
                   const ApiReply &reply) const
    {
        editor.setSchema(m_sandbox, name, schema[u"comment"].toString(), toTextMap(schema[u"properties"]),
                         [reply, name, files = m_files](const Result<> &set) {
                             reply(set.map([&] { return files.schemaJson(name); }));
                         });
    }

    const ApiCall &m_call;
    const Sandbox &m_sandbox;
    CatalogFiles m_files;
    Volumes m_volumes;
};

} // namespace

void addCatalogApi(Router &router, const CatalogEditor &editor)
{
    const auto routeFor = [](QByteArray call) { return call.replace(" ", " /api/2.1/unity-catalog/"); };
    const auto add = [&](const QByteArray &route, ApiResult (CatalogCall::*answer)() const) {
        addSandboxCall(router, routeFor(route), [answer](const ApiCall &call, const Sandbox &sandbox) {
            return (CatalogCall(call, sandbox).*answer)();
        });
    };
    const auto addEdit = [&](const QByteArray &route,
                             void (CatalogCall::*edit)(const CatalogEditor &, const ApiReply &) const) {
        addDeferredSandboxCall(router, routeFor(route),
                               [edit, editor](const ApiCall &call, const Sandbox &sandbox, const ApiReply &reply) {
                                   (CatalogCall(call, sandbox).*edit)(editor, reply);
                               });
    };
    add("GET catalogs", &CatalogCall::listCatalogs);
    add("GET catalogs/{full_name}", &CatalogCall::getCatalog);
    add("GET schemas", &CatalogCall::listSchemas);
    add("GET schemas/{full_name}", &CatalogCall::getSchema);
    addEdit("POST schemas", &CatalogCall::createSchema);
    addEdit("PATCH schemas/{full_name}", &CatalogCall::updateSchema);
    addEdit("DELETE schemas/{full_name}", &CatalogCall::deleteSchema);
    add("GET tables", &CatalogCall::listTables);
    add("GET tables/{full_name}", &CatalogCall::getTable);
    add("GET tables/{full_name}/exists", &CatalogCall::tableExists);
    addEdit("DELETE tables/{full_name}", &CatalogCall::deleteTable);
    add("GET volumes", &CatalogCall::listVolumes);
    add("GET volumes/{full_name}", &CatalogCall::getVolume);
    addEdit("POST volumes", &CatalogCall::createVolume);
    add("PATCH volumes/{full_name}", &CatalogCall::updateVolume);
    add("DELETE volumes/{full_name}", &CatalogCall::deleteVolume);
    router.add(routeFor("GET current-metastore-assignment"), [](const ApiCall &) {
        return QJsonObject{{u"workspace_id"_s, 0},
                           {u"metastore_id"_s, metastoreId.toString()},
                           {u"default_catalog_name"_s, u"main"_s}};
    });
}

} // namespace flowbench
