#include "core/workspace/scheduler/sql_store.h"

#include <QUuid>

namespace flowbench {

QJsonObject SqlStore::put(Kind kind, QJsonObject object, const Sandbox &sandbox)
{
    const QString id = object.value(u"id").toString(QUuid::createUuid().toString(QUuid::WithoutBraces));
    object.insert(u"id", id);
    if (kind != Kind::Warehouse) {
        object.insert(u"lifecycle_state", u"ACTIVE"_s);
        object.insert(u"owner_user_name", object.value(u"owner_user_name").toString(sandbox.user));
    }
    m_objects[sandbox.id].insert({kind, id}, object);
    return object;
}

Result<QJsonObject> SqlStore::find(Kind kind, const QString &id, const Sandbox &sandbox) const
{
    for (const QString &sandboxId : {sandbox.id, persistentSandboxId.toString()}) {
        if (const QJsonObject object = m_objects.value(sandboxId).value({kind, id}); !object.isEmpty())
            return object;
    }
    static const QMap<Kind, QString> names{
        {Kind::Query, u"Query"_s}, {Kind::Alert, u"Alert"_s}, {Kind::Warehouse, u"SQL warehouse"_s}};
    return fail(Error::Kind::NotFound, u"%1 %2 does not exist."_s.arg(names[kind], id));
}

QMap<QString, QJsonObject> SqlStore::all(Kind kind, const Sandbox &sandbox) const
{
    QMap<QString, QJsonObject> objects;
    for (const QString &sandboxId : {persistentSandboxId.toString(), sandbox.id}) {
        for (const auto own = m_objects.value(sandboxId); const auto &[key, object] : own.asKeyValueRange()) {
            if (key.first == kind)
                objects.insert(key.second, object);
        }
    }
    return objects;
}

Result<> SqlStore::remove(Kind kind, const QString &id, const Sandbox &sandbox)
{
    if (m_objects[sandbox.id].remove({kind, id}) == 0)
        return badInput(u"%1 belongs to the persistent sandbox, which a scenario's run cannot change."_s.arg(id));
    return {};
}

} // namespace flowbench
