#include "core/workspace/api/permissions.h"

#include "core/common/base/nearest.h"
#include "core/workspace/scheduler/pipelines/pipeline.h"
#include "core/workspace/scheduler/scheduler.h"
#include "core/workspace/state/state_store.h"

namespace flowbench {
namespace {

struct ObjectType {
    QString name;
    QStringList levels;
};

/// Returns the object types, keyed by their names in routes.
const QMap<QString, ObjectType> &objectTypes()
{
    static const QStringList ofDocuments{u"CAN_READ"_s, u"CAN_RUN"_s, u"CAN_EDIT"_s, u"CAN_MANAGE"_s};
    static const QMap<QString, ObjectType> types{
        {u"jobs"_s, {u"job"_s, {u"CAN_VIEW"_s, u"CAN_MANAGE_RUN"_s, u"CAN_MANAGE"_s, u"IS_OWNER"_s}}},
        {u"pipelines"_s, {u"pipeline"_s, {u"CAN_VIEW"_s, u"CAN_RUN"_s, u"CAN_MANAGE"_s, u"IS_OWNER"_s}}},
        {u"directories"_s, {u"directory"_s, ofDocuments}},
        {u"alertsv2"_s, {u"alertv2"_s, ofDocuments}},
        {u"warehouses"_s,
         {u"warehouse"_s, {u"CAN_VIEW"_s, u"CAN_MONITOR"_s, u"CAN_USE"_s, u"CAN_MANAGE"_s, u"IS_OWNER"_s}}}};
    return types;
}

QStringList levelsFor(const QString &type)
{
    return objectTypes()[type].levels;
}

QJsonObject principalOf(const QJsonValue &entry)
{
    QJsonObject principal;
    for (const QString &field : {u"user_name"_s, u"group_name"_s, u"service_principal_name"_s})
        principal.insert(field, entry[field].toString().isEmpty() ? QJsonValue(QJsonValue::Undefined) : entry[field]);
    return principal;
}

qsizetype ownerCount(const QJsonArray &grants)
{
    return std::count_if(grants.begin(), grants.end(),
                         [](const QJsonValue &entry) { return entry[u"permission_level"] == u"IS_OWNER"_s; });
}

Result<QJsonArray> merged(const QString &type, const QJsonArray &grants, const QJsonValue &list)
{
    if (!list.isArray() && !list.isNull() && !list.isUndefined())
        return badInput(u"access_control_list must be a list."_s);
    QList<QJsonValue> entries = readList(grants, [](const QJsonValue &entry) { return entry; });
    for (const QJsonValue entry : list.toArray()) {
        const QString level = entry[u"permission_level"].toString();
        if (principalOf(entry).size() != 1)
            return badInput(
                u"An access control entry needs one of user_name, group_name and service_principal_name."_s);
        if (!levelsFor(type).contains(level))
            return badInput(u"'%1' is no permission level of %2."_s.arg(level, type)
                            + suggestion(level, levelsFor(type)));
        entries.removeIf([&](const QJsonValue &earlier) { return principalOf(earlier) == principalOf(entry); });
        entries.append(entry);
    }
    return arrayOf(entries, std::identity());
}

tl::unexpected<Error> ownerFault(const QString &type)
{
    return badInput(u"The %1 must have exactly one owner."_s.arg(objectTypes()[type].name));
}

} // namespace

Permissions::Permissions(Router &router, Scheduler &scheduler, StateStore &store)
    : m_scheduler(scheduler), m_store(store)
{
    for (const QString &type : objectTypes().keys()) {
        const auto add = [&](const QByteArray &method, const QByteArray &below, auto handler) {
            router.add(method + " /api/2.0/permissions/" + type.toLatin1() + "/{id}" + below,
                       [=, this](const ApiCall &call) -> ApiResult {
                           const Object object = TRY(objectFor(type, call.query[u"id"].toString()));
                           return handler(object, call.body[u"access_control_list"]);
                       });
        };
        add("GET", "", [this](const Object &object, const QJsonValue &) { return answerFor(object); });
        add("PUT", "", [this](const Object &object, const QJsonValue &list) {
            return grant(object, {}, list).map([&] { return answerFor(object); });
        });
        add("PATCH", "", [this](const Object &object, const QJsonValue &list) {
            return grant(object, grantsOn(object), list).map([&] { return answerFor(object); });
        });
        add("GET", "/permissionLevels", [](const Object &object, const QJsonValue &) {
            const auto levelJson = [](const QString &level) { return QJsonObject{{u"permission_level"_s, level}}; };
            return QJsonObject{{u"permission_levels"_s, arrayOf(levelsFor(object.type), levelJson)}};
        });
    }
    connect(&scheduler, &Scheduler::jobChanged, this,
            [this](qint64 id) { forgetIfGone(u"jobs"_s, QString::number(id)); });
    connect(&scheduler, &Scheduler::pipelineChanged, this,
            [this](const QString &id) { forgetIfGone(u"pipelines"_s, id); });
}

Result<> Permissions::checkNewJobs(const QJsonValue &list)
{
    const QJsonArray grants = TRY(merged(u"jobs"_s, {}, list));
    return ownerCount(grants) > 1 ? ownerFault(u"jobs"_s) : Result<>();
}

Result<> Permissions::grantOnNewJob(qint64 jobId, const QJsonValue &list)
{
    if (list.toArray().isEmpty())
        return {};
    const Object job = TRY(objectFor(u"jobs"_s, QString::number(jobId)));
    // The creator stays the owner unless the list names another.
    return ownerCount(list.toArray()) > 0 ? grant(job, {}, list) : grant(job, list.toArray(), grantsOn(job));
}

Result<Permissions::Object> Permissions::objectFor(const QString &type, const QString &id) const
{
    if (type == u"jobs")
        return m_scheduler.jobForId(id.toLongLong()).map([&](const StoredJob &job) {
            return Object{type, id, job.sandbox.user};
        });
    if (type == u"pipelines")
        return m_scheduler.pipelineForId(id).map(
            [&](const Pipeline *found) { return Object{type, id, found->sandbox().user}; });
    return Object{type, id};
}

QJsonArray Permissions::grantsOn(const Object &object) const
{
    const QJsonObject kept = m_store.find(u"access-"_s + object.type, object.id);
    if (!kept.isEmpty() || object.creator.isEmpty())
        return kept[u"grants"].toArray();
    return {QJsonObject{{u"user_name"_s, object.creator}, {u"permission_level"_s, u"IS_OWNER"_s}}};
}

Result<> Permissions::grant(const Object &object, const QJsonArray &grants, const QJsonValue &list)
{
    const QJsonArray all = TRY(merged(object.type, grants, list));
    if (!object.creator.isEmpty() && ownerCount(all) != 1)
        return ownerFault(object.type);
    return m_store.put(u"access-"_s + object.type, object.id, {{u"grants"_s, all}});
}

QJsonObject Permissions::answerFor(const Object &object) const
{
    QJsonArray list;
    for (const QJsonValue grant : grantsOn(object)) {
        QJsonObject entry = principalOf(grant);
        entry.insert(u"all_permissions", QJsonArray{QJsonObject{{u"permission_level"_s, grant[u"permission_level"]},
                                                                {u"inherited"_s, false}}});
        list.append(entry);
    }
    return {{u"object_id"_s, u"/%1/%2"_s.arg(object.type, object.id)},
            {u"object_type"_s, objectTypes()[object.type].name},
            {u"access_control_list"_s, list}};
}

void Permissions::forgetIfGone(const QString &type, const QString &id)
{
    if (!objectFor(type, id))
        std::ignore = m_store.remove(u"access-"_s + type, id);
}

} // namespace flowbench
