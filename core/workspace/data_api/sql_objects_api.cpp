#include "core/workspace/data_api/sql_objects_api.h"

#include "core/common/base/json.h"
#include "core/workspace/data_api/calls.h"
#include "core/workspace/scheduler/sql_store.h"
#include "core/workspace/state/state_store.h"

#include <QDateTime>
#include <QUuid>

namespace flowbench {
namespace {

constexpr QStringView defaultWarehouseId = u"f10b0000000000a1";

/// Copies the field at `path`, or removes it when `source` has none.
void copyField(QJsonObject &target, const QJsonValue &source, const QStringList &path)
{
    const QString &key = path.first();
    if (path.size() == 1)
        target.insert(key, source[key]);
    else
        editObject(target, key, [&](QJsonObject &inner) { copyField(inner, source[key], path.mid(1)); });
}

/// The objects below one path of the API.
struct Collection {
    SqlStore &store;
    StateStore &state;
    SqlStore::Kind kind;
    QString storedAs;
    QString required; ///< A field that every object must have. It also tells the two kinds of alert apart.
    QString wrapper;  ///< The request field that holds the object. Empty if the whole body is the object.
    QString listedAs;

    void load(const Sandbox &persistent) const
    {
        for (const QJsonObject &object : state.all(storedAs))
            store.put(kind, object, persistent);
    }

    [[nodiscard]] QJsonObject givenIn(const ApiCall &call) const
    {
        return wrapper.isEmpty() ? call.body : call.body[wrapper].toObject();
    }

    [[nodiscard]] ApiResult keep(const QJsonObject &object, const Sandbox &sandbox) const
    {
        if (object[required].toString().isEmpty())
            return badInput(u"%1 is required."_s.arg(required));
        const Result<> kept =
            sandbox.isPersistent() ? state.put(storedAs, object[u"id"].toString(), object) : Result<>();
        return kept.map([&] { return store.put(kind, object, sandbox); });
    }

    [[nodiscard]] ApiResult get(const ApiCall &call, const Sandbox &sandbox) const
    {
        return store.find(kind, call.query[u"id"].toString(), sandbox);
    }

    [[nodiscard]] ApiResult list(const ApiCall &call, const Sandbox &sandbox) const
    {
        QMap<QString, QJsonObject> objects = store.all(kind, sandbox);
        objects.removeIf([this](const auto &entry) { return !entry.value().contains(required); });
        return pageOf(call, {listedAs}, objects.keys(), [&](const QString &id) { return objects.value(id); });
    }

    [[nodiscard]] ApiResult remove(const ApiCall &call, const Sandbox &sandbox) const
    {
        const QString id = call.query[u"id"].toString();
        TRY(get(call, sandbox));
        if (sandbox.isPersistent())
            TRY(state.remove(storedAs, id));
        return store.remove(kind, id, sandbox).map(emptyAnswer);
    }
};

QString now()
{
    return QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
}

ApiResult createDocument(const Collection &documents, const ApiCall &call, const Sandbox &sandbox)
{
    QJsonObject object = documents.givenIn(call);
    object.insert(u"id", QUuid::createUuid().toString(QUuid::WithoutBraces));
    object.insert(u"create_time", now());
    object.insert(u"update_time", now());
    return documents.keep(object, sandbox);
}

ApiResult updateDocument(const Collection &documents, const ApiCall &call, const Sandbox &sandbox)
{
    constexpr qsizetype longestMask = 2000;
    const QString mask = call.text(u"update_mask");
    if (mask.isEmpty() || mask.size() > longestMask)
        return badInput(u"update_mask is required, and has at most %1 characters."_s.arg(longestMask));
    const QJsonObject old = TRY(documents.get(call, sandbox));
    const QJsonObject given = documents.givenIn(call);
    QJsonObject object = mask == u"*" ? given : old;
    for (const QString &field : mask.split(u',', Qt::SkipEmptyParts))
        copyField(object, given, field.trimmed().split(u'.'));
    object.insert(u"id", old[u"id"]);
    object.insert(u"create_time", old[u"create_time"]);
    object.insert(u"update_time", now());
    return documents.keep(object, sandbox);
}

QJsonObject runningWarehouse(const QString &id, const QJsonObject &settings, const Sandbox &sandbox)
{
    QJsonObject warehouse{
        {u"cluster_size"_s, u"2X-Small"_s}, {u"warehouse_type"_s, u"PRO"_s}, {u"creator_name"_s, sandbox.user}};
    for (const QString &key : settings.keys())
        warehouse.insert(key, settings[key]);
    warehouse.insert(u"id", id);
    warehouse.insert(u"state", u"RUNNING"_s);
    return warehouse;
}

void addCommonCalls(Router &router, const QByteArray &path, const Collection &collection, const Sandbox &persistent)
{
    collection.load(persistent);
    addSandboxCall(router, "GET " + path, std::bind_front(&Collection::list, collection));
    addSandboxCall(router, "GET " + path + "/{id}", std::bind_front(&Collection::get, collection));
    addSandboxCall(router, "DELETE " + path + "/{id}", std::bind_front(&Collection::remove, collection));
}

void addWarehouseCalls(Router &router, const Collection &warehouses, const Sandbox &persistent)
{
    const QByteArray path = "/api/2.0/sql/warehouses";
    const QJsonObject starter{{u"name"_s, u"Local Warehouse"_s}, {u"enable_serverless_compute"_s, true}};
    warehouses.store.put(SqlStore::Kind::Warehouse,
                         runningWarehouse(defaultWarehouseId.toString(), starter, persistent), persistent);
    addCommonCalls(router, path, warehouses, persistent);
    addSandboxCall(router, "POST " + path, [warehouses](const ApiCall &call, const Sandbox &sandbox) {
        const QString id = QUuid::createUuid().toString(QUuid::Id128).right(defaultWarehouseId.size());
        return warehouses.keep(runningWarehouse(id, call.body, sandbox), sandbox);
    });
    const auto addChange = [&](const QByteArray &verb,
                               const std::function<void(QJsonObject &, const ApiCall &)> &change) {
        addSandboxCall(router, "POST " + path + "/{id}/" + verb, [=](const ApiCall &call, const Sandbox &sandbox) {
            return warehouses.get(call, sandbox).and_then([&](QJsonObject warehouse) {
                change(warehouse, call);
                return warehouses.keep(warehouse, sandbox).map([](const QJsonObject &) { return emptyAnswer(); });
            });
        });
    };
    addChange("start", [](QJsonObject &warehouse, const ApiCall &) { warehouse.insert(u"state", u"RUNNING"_s); });
    addChange("stop", [](QJsonObject &warehouse, const ApiCall &) { warehouse.insert(u"state", u"STOPPED"_s); });
    addChange("edit", [](QJsonObject &warehouse, const ApiCall &call) {
        for (const QString &key : call.body.keys()) {
            if (key != u"id" && key != u"state")
                warehouse.insert(key, call.body[key]);
        }
    });
}

} // namespace

void addSqlObjectsApi(Router &router, SqlStore &store, StateStore &state, const Sandbox &persistent)
{
    const auto addDocuments = [&](const QByteArray &path, const Collection &documents) {
        addCommonCalls(router, path, documents, persistent);
        addSandboxCall(router, "POST " + path, std::bind_front(createDocument, documents));
        addSandboxCall(router, "PATCH " + path + "/{id}", std::bind_front(updateDocument, documents));
    };
    addDocuments("/api/2.0/sql/queries",
                 {store, state, SqlStore::Kind::Query, u"query"_s, u"query_text"_s, u"query"_s, u"results"_s});
    addDocuments("/api/2.0/sql/alerts",
                 {store, state, SqlStore::Kind::Alert, u"alert"_s, u"query_id"_s, u"alert"_s, u"results"_s});
    addDocuments("/api/2.0/alerts",
                 {store, state, SqlStore::Kind::Alert, u"alert"_s, u"query_text"_s, {}, u"alerts"_s});
    addWarehouseCalls(router, {store, state, SqlStore::Kind::Warehouse, u"warehouse"_s, u"name"_s, {}, u"warehouses"_s},
                      persistent);
}

} // namespace flowbench
