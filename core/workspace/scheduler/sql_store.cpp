#include "core/workspace/scheduler/sql_store.h"

#include <QUuid>

namespace flowbench {

QJsonObject SqlStore::put(Kind kind, QJsonObject object, const Sandbox &sandbox)
{
    const QString id = object.value(u"id").toString(QUuid::createUuid().toString(QUuid::WithoutBraces));
    object.insert(u"id", id);
    object.insert(u"lifecycle_state", u"ACTIVE"_s);
    object.insert(u"owner_user_name", sandbox.user);
    m_objects[sandbox.id].insert({kind, id}, object);
    return object;
}

Result<QJsonObject> SqlStore::find(Kind kind, const QString &id, const Sandbox &sandbox) const
{
    for (const QString &sandboxId : {sandbox.id, lastingSandboxId.toString()}) {
        if (const QJsonObject object = m_objects.value(sandboxId).value({kind, id}); !object.isEmpty())
            return object;
    }
    return fail(Error::Kind::NotFound, u"%1 %2 does not exist."_s.arg(kind == Kind::Query ? u"Query" : u"Alert", id));
}

} // namespace flowbench
