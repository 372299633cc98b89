#include "core/workspace/data_api/catalog_api.h"

#include "core/common/base/json.h"
#include "core/workspace/data_api/catalog_call.h"

namespace flowbench {
namespace {

using Kind = CatalogCall::Kind;

tl::unexpected<Error> notEmpty(const QString &kind, const CatalogName &name)
{
    return failWithCode(Error::Kind::BadInput, kind.toUpper() + u"_NOT_EMPTY"_s,
                        u"%1 '%2' is not empty."_s.arg(kind, name.join(u'.')));
}

bool isEmptySchema(const CatalogCall &call, const CatalogName &name)
{
    return call.files.isEmpty(name) && call.volumes.namesIn(name).isEmpty();
}

/// Returns a callback that removes the volumes of a dropped schema or catalog, since Spark does not know volumes.
CatalogEditor::Done thenRemoveVolumes(const CatalogCall &call, const CatalogName &name, const ApiReply &reply)
{
    return [reply, name, volumes = call.volumes](const Result<> &dropped) {
        reply(dropped.and_then([&] { return volumes.remove(name); }).map(emptyAnswer));
    };
}

ApiResult listCatalogs(const CatalogCall &call)
{
    return call.page(u"catalogs"_s, {}, call.files.catalogs(), std::bind_front(&CatalogFiles::catalogJson, call.files));
}

ApiResult getCatalog(const CatalogCall &call)
{
    const CatalogName name = TRY(call.existingInPath(Kind::Catalog));
    return call.files.catalogJson(name);
}

void createCatalog(const CatalogCall &call, const ApiReply &reply)
{
    const Result<CatalogName> name = call.unused(Kind::Catalog, call.nameInFields({u"name"_s}));
    if (!name)
        return reply(fail(name.error()));
    if (call.request.body.contains(u"connection_name") || call.request.body.contains(u"share_name"))
        return reply(notSupported(u"foreign and shared catalogs"_s));
    call.editor.createCatalog(call.sandbox, *name, [reply, name, files = call.files](const Result<> &created) {
        reply(created.map([&] { return files.catalogJson(*name); }));
    });
}

void deleteCatalog(const CatalogCall &call, const ApiReply &reply)
{
    const Result<CatalogName> name = call.existingInPath(Kind::Catalog);
    if (!name)
        return reply(fail(name.error()));
    const CatalogName first{name->first(), u"default"_s};
    const bool isEmpty = call.files.schemasIn(first[0]) == first.last(1) && call.files.isEmpty(first)
                         && call.volumes.allIn(*name).isEmpty();
    if (!isEmpty && !call.request.flag(u"force"))
        return reply(notEmpty(u"Catalog"_s, *name));
    call.editor.dropCatalog(call.sandbox, *name, thenRemoveVolumes(call, *name, reply));
}

ApiResult listSchemas(const CatalogCall &call)
{
    const CatalogName catalog = TRY(call.existing(Kind::Catalog, call.nameInFields({u"catalog_name"_s})));
    return call.page(u"schemas"_s, catalog, call.files.schemasIn(catalog.first()),
                     std::bind_front(&CatalogFiles::schemaJson, call.files));
}

ApiResult getSchema(const CatalogCall &call)
{
    return call.existingInPath(Kind::Schema).map([&](const CatalogName &name) { return call.files.schemaJson(name); });
}

/// Creates or updates the schema. Fields that the request omits keep their values.
void setSchema(const CatalogCall &call, const Result<CatalogName> &name, const ApiReply &reply)
{
    if (!name)
        return reply(fail(name.error()));
    const QJsonObject old = call.files.schemaJson(*name);
    const auto field = [&](QStringView key) {
        return (call.request.body.contains(key) ? call.request.body : old)[key];
    };
    TextMap properties = toTextMap(field(u"properties"));
    // Keep the storage root, since a deploy that reads back a different one would drop and recreate the schema.
    if (const QString root = field(u"storage_root").toString(); !root.isEmpty())
        properties.insert(storageRootProperty.toString(), root);
    call.editor.setSchema(call.sandbox, *name, field(u"comment").toString(), properties,
                          [reply, name, files = call.files](const Result<> &set) {
                              reply(set.map([&] { return files.schemaJson(*name); }));
                          });
}

void createSchema(const CatalogCall &call, const ApiReply &reply)
{
    setSchema(call, call.unused(Kind::Schema, call.nameInFields({u"catalog_name"_s, u"name"_s})), reply);
}

void updateSchema(const CatalogCall &call, const ApiReply &reply)
{
    setSchema(call, call.existingInPath(Kind::Schema), reply);
}

void deleteSchema(const CatalogCall &call, const ApiReply &reply)
{
    const Result<CatalogName> name = call.existingInPath(Kind::Schema);
    if (!name)
        return reply(fail(name.error()));
    if (!call.request.flag(u"force") && !isEmptySchema(call, *name))
        return reply(notEmpty(u"Schema"_s, *name));
    call.editor.dropSchema(call.sandbox, *name, thenRemoveVolumes(call, *name, reply));
}

ApiResult listTables(const CatalogCall &call)
{
    const auto entry = [&](const CatalogName &name) {
        QJsonObject table = call.files.tableJson(name);
        if (call.request.flag(u"omit_columns"))
            table.remove(u"columns");
        if (call.request.flag(u"omit_properties"))
            table.remove(u"properties");
        return table;
    };
    const CatalogName schema =
        TRY(call.existing(Kind::Schema, call.nameInFields({u"catalog_name"_s, u"schema_name"_s})));
    return call.page(u"tables"_s, schema, call.files.tablesIn(schema), entry);
}

ApiResult getTable(const CatalogCall &call)
{
    return call.existingInPath(Kind::Table).map([&](const CatalogName &name) { return call.files.tableJson(name); });
}

ApiResult tableExists(const CatalogCall &call)
{
    const CatalogName name = TRY(call.nameInPath(Kind::Table));
    return QJsonObject{{u"table_exists"_s, call.existing(Kind::Table, name).has_value()}};
}

void deleteTable(const CatalogCall &call, const ApiReply &reply)
{
    const Result<CatalogName> name = call.existingInPath(Kind::Table);
    if (!name)
        return reply(fail(name.error()));
    call.editor.dropTable(call.sandbox, *name, [reply](const Result<> &dropped) { reply(dropped.map(emptyAnswer)); });
}

ApiResult listVolumes(const CatalogCall &call)
{
    const CatalogName schema = TRY(call.nameInFields({u"catalog_name"_s, u"schema_name"_s}));
    // Using a path creates its volume implicitly but not its schema, so a schema with volumes need not exist.
    const QStringList names = call.volumes.namesIn(schema);
    TRY((names.isEmpty() ? call.existing(Kind::Schema, schema) : schema));
    return call.page(u"volumes"_s, schema, names, std::bind_front(&Volumes::json, call.volumes));
}

ApiResult getVolume(const CatalogCall &call)
{
    return call.existingInPath(Kind::Volume).map([&](const CatalogName &name) { return call.volumes.json(name); });
}

void createVolume(const CatalogCall &call, const ApiReply &reply)
{
    const Result<CatalogName> name =
        call.unused(Kind::Volume, call.nameInFields({u"catalog_name"_s, u"schema_name"_s, u"name"_s}));
    if (!name)
        return reply(fail(name.error()));
    const Result<QString> linkedTo = call.request.text(u"volume_type") == u"EXTERNAL"
                                         ? call.volumes.folderOfLocation(call.request.text(u"storage_location"))
                                         : QString();
    if (!linkedTo)
        return reply(fail(linkedTo.error()));
    const auto create = [=, volumes = call.volumes, comment = call.request.text(u"comment")](const Result<> &ready) {
        reply(ready.and_then([&] { return volumes.create(*name, *linkedTo); })
                  .and_then([&] { return volumes.setComment(*name, comment); })
                  .map([&] { return volumes.json(*name); }));
    };
    if (const Result<CatalogName> schema = call.existing(Kind::Schema, name->first(2)); schema || call.sandbox.isStrict)
        create(schema.map([](const CatalogName &) {}));
    else
        call.editor.setSchema(call.sandbox, name->first(2), {}, {}, create);
}

ApiResult updateVolume(const CatalogCall &call)
{
    const CatalogName name = TRY(call.existingInPath(Kind::Volume));
    const bool hasComment = call.request.body.contains(u"comment");
    TRY((hasComment ? call.volumes.setComment(name, call.request.text(u"comment")) : Result<>()));
    return call.volumes.json(name);
}

ApiResult deleteVolume(const CatalogCall &call)
{
    return call.volumes.remove(TRY(call.existingInPath(Kind::Volume))).map(emptyAnswer);
}

ApiResult metastoreAssignment(const CatalogCall &)
{
    return QJsonObject{{u"workspace_id"_s, 0},
                       {u"metastore_id"_s, u"f10b0000-0000-4000-8000-000000000001"_s},
                       {u"default_catalog_name"_s, u"main"_s}};
}

} // namespace

void addCatalogApi(Router &router, const CatalogEditor &editor)
{
    const CatalogRoutes routes(router, editor);
    routes.add("GET catalogs", listCatalogs);
    routes.add("GET catalogs/{full_name}", getCatalog);
    routes.addDeferred("POST catalogs", createCatalog);
    routes.addDeferred("DELETE catalogs/{full_name}", deleteCatalog);
    routes.add("GET schemas", listSchemas);
    routes.add("GET schemas/{full_name}", getSchema);
    routes.addDeferred("POST schemas", createSchema);
    routes.addDeferred("PATCH schemas/{full_name}", updateSchema);
    routes.addDeferred("DELETE schemas/{full_name}", deleteSchema);
    routes.add("GET tables", listTables);
    routes.add("GET tables/{full_name}", getTable);
    routes.add("GET tables/{full_name}/exists", tableExists);
    routes.addDeferred("DELETE tables/{full_name}", deleteTable);
    routes.add("GET volumes", listVolumes);
    routes.add("GET volumes/{full_name}", getVolume);
    routes.addDeferred("POST volumes", createVolume);
    routes.add("PATCH volumes/{full_name}", updateVolume);
    routes.add("DELETE volumes/{full_name}", deleteVolume);
    routes.add("GET current-metastore-assignment", metastoreAssignment);
    router.add("GET /api/2.0/settings/types/default_namespace_ws/names/default", [](const ApiCall &) {
        return QJsonObject{{u"setting_name"_s, u"default"_s}, {u"namespace"_s, QJsonObject{{u"value"_s, u"main"_s}}}};
    });
}

} // namespace flowbench
