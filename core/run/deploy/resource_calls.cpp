#include "core/run/deploy/resource_calls.h"

#include "core/run/client/jobs_client.h"
#include "core/run/client/paging.h"
#include "core/run/deploy/workspace_files.h"

namespace flowbench {
namespace {

bool isInCatalog(const QString &kind)
{
    return kind == u"schemas" || kind == u"volumes";
}

QString routeOf(const QString &kind, const QString &id = {})
{
    return (isInCatalog(kind) ? u"/api/2.1/unity-catalog/"_s : u"/api/2.0/"_s) + kind + (id.isEmpty() ? id : u'/' + id);
}

/// Returns the request body: the settings without the fields that only a bundle has.
QJsonObject bodyOf(const Resource &resource)
{
    QJsonObject body = resource.settings;
    for (const QString &key : {u"grants"_s, u"volume_path"_s, u"cascade_on_destroy"_s})
        body.remove(key);
    if (resource.kind == u"volumes" && !body.contains(u"volume_type"))
        body.insert(u"volume_type", u"MANAGED"_s);
    return body;
}

void ignore(const QJsonObject &) {}

} // namespace

QStringList deployableKinds()
{
    return {u"schemas"_s, u"volumes"_s, u"pipelines"_s, u"alerts"_s, u"jobs"_s};
}

QString catalogName(const Resource &resource)
{
    const QJsonObject &settings = resource.settings;
    QStringList parts{settings[u"catalog_name"].toString(), settings[u"schema_name"].toString(),
                      settings[u"name"].toString()};
    parts.removeAll(QString());
    return isInCatalog(resource.kind) ? parts.join(u'.').toLower() : QString();
}

bool holdsData(const QString &kind)
{
    return isInCatalog(kind) || kind == u"pipelines";
}

Result<QJsonObject> ResourceCalls::read(const QString &kind, const QString &id)
{
    if (kind == u"jobs")
        return readJob(id);
    const QJsonObject answer = TRY(m_rest.get(routeOf(kind, id)));
    if (answer[u"lifecycle_state"] == u"DELETED"_s)
        return fail(Error::Kind::NotFound, Tr::tr("The alert %1 was deleted.").arg(id));
    if (kind != u"pipelines")
        return answer;
    QJsonObject spec = answer[u"spec"].toObject();
    // `create` takes these fields as part of the spec, but `get` returns them outside `spec`.
    for (const QString &key : {u"parameters"_s, u"run_as"_s}) {
        if (answer.contains(key))
            spec.insert(key, answer[key]);
    }
    return spec;
}

Result<QJsonObject> ResourceCalls::readJob(const QString &id)
{
    QJsonObject settings;
    TRY(Pager(u"/api/2.2/jobs/get"_s, {{u"job_id"_s, id}}).forEach(m_rest, [&settings](const QJsonObject &page) {
        const QJsonObject part = page.value(u"settings").toObject();
        for (const QString &key : part.keys()) {
            const QVariantList items =
                settings.value(key).toArray().toVariantList() + part[key].toArray().toVariantList();
            settings.insert(key, part[key].isArray() ? QJsonArray::fromVariantList(items) : part[key]);
        }
        return true;
    }));
    return settings;
}

Result<QString> ResourceCalls::create(const Resource &resource)
{
    if (resource.kind == u"jobs")
        return JobsClient(m_rest).createJob(resource.settings).map([](qint64 id) { return QString::number(id); });
    const QJsonObject answer = TRY(m_rest.post(routeOf(resource.kind), bodyOf(resource)));
    return isInCatalog(resource.kind) ? catalogName(resource)
                                      : answer[resource.kind == u"pipelines" ? u"pipeline_id"_s : u"id"_s].toString();
}

Result<> ResourceCalls::update(const Resource &resource, const QString &id)
{
    const QString route = routeOf(resource.kind, id);
    if (resource.kind == u"jobs")
        return JobsClient(m_rest).resetJob(id.toLongLong(), resource.settings);
    if (resource.kind == u"pipelines")
        return m_rest.change("PUT", route, bodyOf(resource)).map(ignore);
    if (resource.kind == u"alerts")
        return m_rest.change("PATCH", route, bodyOf(resource), {{u"update_mask"_s, u"*"_s}}).map(ignore);
    QJsonObject body{{u"comment"_s, resource.settings[u"comment"].toString()}};
    if (resource.kind == u"schemas")
        body.insert(u"properties", resource.settings[u"properties"].toObject());
    return m_rest.change("PATCH", route, body).map(ignore);
}

Result<> ResourceCalls::setJobPermissions(const QString &id, const QJsonArray &permissions)
{
    QJsonArray list;
    for (const QJsonValue permission : permissions) {
        QJsonObject entry = permission.toObject();
        entry.insert(u"permission_level", entry.take(u"level"));
        list.append(entry);
    }
    return m_rest.change("PUT", u"/api/2.0/permissions/jobs/"_s + id, {{u"access_control_list"_s, list}}).map(ignore);
}

Result<> ResourceCalls::remove(const QString &kind, const QString &id)
{
    if (kind == u"jobs")
        return unlessMissing(JobsClient(m_rest).deleteJob(id.toLongLong()));
    return unlessMissing(
        m_rest.remove(routeOf(kind, id), kind == u"schemas" ? TextMap{{u"force"_s, u"true"_s}} : TextMap()));
}

} // namespace flowbench
