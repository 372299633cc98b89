#include "core/databricks/cleanup/remote_resources.h"

#include "core/run/client/paging.h"
#include "core/run/deploy/workspace_files.h"

namespace flowbench {
namespace {

using Kind = RemoteResource::Kind;

QStringList kindNames()
{
    return {u"job"_s, u"pipeline"_s, u"alert"_s, u"folder"_s, u"schema"_s};
}

QString routeOf(Kind kind, const QString &id = {})
{
    const QString all =
        kind == Kind::Schema ? u"/api/2.1/unity-catalog/schemas"_s : u"/api/2.0/%1s"_s.arg(kindName(kind));
    return id.isEmpty() ? all : all + u'/' + id;
}

RemoteResource resourceWith(Kind kind, const QString &id, const QString &name, const QJsonValue &tags)
{
    RemoteResource resource{kind, id, name, OwnershipTags::fromTags(tags.toObject())};
    const bool hasItsName = resource.isKnownByName()
                                ? !resource.ownership.runId.isEmpty() && name.endsWith(slug(resource.ownership.runId))
                                : name.startsWith(resource.ownership.namePrefix());
    if (!hasItsName)
        resource.ownership = {};
    return resource;
}

QJsonValue jsonIn(const QByteArray &text)
{
    return parseJson(text).value_or(QJsonValue());
}

RemoteResource resourceFrom(Kind kind, const QJsonValue &json)
{
    if (kind == Kind::Job)
        return resourceWith(kind, QString::number(json[u"job_id"].toInteger()), json[u"settings"][u"name"].toString(),
                            json[u"settings"][u"tags"]);
    if (kind == Kind::Pipeline)
        return resourceWith(kind, json[u"pipeline_id"].toString(), json[u"name"].toString(), json[u"spec"][u"tags"]);
    if (kind == Kind::Alert)
        return resourceWith(kind, json[u"id"].toString(), json[u"display_name"].toString(),
                            jsonIn(json[u"custom_description"].toString().section(u'\n', -1).toUtf8()));
    return resourceWith(kind, json[u"full_name"].toString(), json[u"full_name"].toString(), json[u"properties"]);
}

/// Such errors can be skipped: a user could not remove what they are not allowed to list or read.
bool isInaccessible(const Error &error)
{
    return error.kind == Error::Kind::NotFound || error.kind == Error::Kind::Unauthorized;
}

void ignore(const QJsonObject &) {}

} // namespace

void RemoteResource::settle(Leftover::CleanupOutcome end, const QString &why)
{
    cleanup = end;
    reason = why;
}

QString kindName(Kind kind)
{
    return kindNames().at(static_cast<qsizetype>(kind));
}

std::optional<Kind> kindForName(const QString &name)
{
    const qsizetype index = kindNames().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<Kind>(index));
}

QString helperFoldersOf(const QString &user)
{
    return u"/Workspace/Users/%1/.flowbench"_s.arg(user);
}

QString markerIn(const QString &folder)
{
    return folder + u"/flowbench-marker.json"_s;
}

Result<RemoteResource> RemoteResourceClient::read(Kind kind, const QString &id)
{
    if (kind == Kind::Folder)
        return readFolder(id);
    const JsonResult answer =
        kind == Kind::Job ? m_rest.get(u"/api/2.2/jobs/get"_s, {{u"job_id"_s, id}}) : m_rest.get(routeOf(kind, id));
    const QJsonObject json = TRY(answer);
    if (json[u"lifecycle_state"] == u"DELETED"_s || json[u"state"] == u"DELETED"_s)
        return fail(Error::Kind::NotFound, Tr::tr("It was deleted."));
    RemoteResource resource = resourceFrom(kind, json);
    resource.id = id;
    return resource;
}

Result<RemoteResource> RemoteResourceClient::readFolder(const QString &path)
{
    const Result<QByteArray> marker = downloadFile(m_rest, markerIn(path));
    if (marker)
        return resourceWith(Kind::Folder, path, path, jsonIn(*marker));
    if (marker.error().kind != Error::Kind::NotFound)
        return fail(marker.error());
    const QJsonObject status = TRY(m_rest.get(u"/api/2.0/workspace/get-status"_s, {{u"path"_s, path}}));
    const bool isFolder = status[u"object_type"] == u"DIRECTORY"_s;
    return RemoteResource{Kind::Folder,
                          path,
                          path,
                          {},
                          isFolder ? RemoteResource::OwnershipEvidence::Emptiness
                                   : RemoteResource::OwnershipEvidence::OwnershipTags};
}

Result<QList<RemoteResource>> RemoteResourceClient::readEach(Kind kind, const QStringList &ids, bool skipsRefused)
{
    QList<RemoteResource> resources;
    for (const QString &id : ids) {
        if (const Result<RemoteResource> resource = read(kind, id))
            resources.append(*resource);
        else if (skipsRefused ? !isInaccessible(resource.error()) : resource.error().kind != Error::Kind::NotFound)
            return fail(resource.error());
    }
    return resources;
}

Result<QList<RemoteResource>> RemoteResourceClient::named(Kind kind, const QString &name)
{
    if (!RemoteResource{kind}.isKnownByName())
        return listed(kind, name);
    const Result<RemoteResource> resource = read(kind, name);
    return unlessMissing(resource).map([&] { return resource ? QList{*resource} : QList<RemoteResource>(); });
}

Result<QList<RemoteResource>> RemoteResourceClient::marked(Kind kind, const QString &user)
{
    const auto readAll = [&](const QStringList &ids) { return readEach(kind, ids, true); };
    Result<QList<RemoteResource>> resources = kind == Kind::Folder   ? helperFolders(user).and_then(readAll)
                                              : kind == Kind::Schema ? scratchSchemas().and_then(readAll)
                                                                     : listed(kind, {});
    if (resources)
        resources->removeIf([](const RemoteResource &resource) { return resource.ownership.id.isEmpty(); });
    return resources;
}

Result<QList<RemoteResource>> RemoteResourceClient::listed(Kind kind, const QString &name)
{
    const QString most = u"100"_s;
    Result<Values> entries;
    if (kind == Kind::Job) {
        TextMap query{{u"limit"_s, most}};
        if (!name.isEmpty())
            query.insert(u"name"_s, name);
        entries = Pager(u"/api/2.2/jobs/list"_s, query).all(m_rest, u"jobs");
    } else if (kind == Kind::Pipeline) {
        // Filter only by the bracketed prefix, which contains none of the user's text.
        const QString part = name.isEmpty() ? u"flowbench "_s : name.section(u']', 0, 0).mid(1);
        entries = Pager(routeOf(kind), {{u"max_results"_s, most}, {u"filter"_s, u"name LIKE '%"_s + part + u"%'"_s}})
                      .all(m_rest, u"statuses");
    } else {
        entries = Pager(routeOf(kind), {{u"page_size"_s, most}}).all(m_rest, u"alerts");
    }
    if (!entries)
        return fail(entries.error());
    QList<RemoteResource> resources;
    QStringList ids;
    for (const QJsonValue &entry : std::as_const(*entries)) {
        const RemoteResource resource = resourceFrom(kind, entry);
        if (resource.name.startsWith(name.isEmpty() ? u"[flowbench "_s : name) && !ids.contains(resource.id)) {
            resources.append(resource);
            ids.append(resource.id);
        }
    }
    // Lists of pipelines and alerts may lack the ownership tags, so each of those is read separately.
    return kind == Kind::Job ? resources : readEach(kind, ids, name.isEmpty());
}

Result<QStringList> RemoteResourceClient::foldersIn(const QString &path)
{
    const JsonResult answer = m_rest.get(u"/api/2.0/workspace/list"_s, {{u"path"_s, path}});
    if (!answer && !isInaccessible(answer.error()))
        return fail(answer.error());
    QStringList names;
    for (const QJsonArray objects = answer.value_or(QJsonObject()).value(u"objects").toArray();
         const QJsonValue object : objects) {
        if (object[u"object_type"] == u"DIRECTORY"_s)
            names.append(object[u"path"].toString().section(u'/', -1));
    }
    return names;
}

Result<QStringList> RemoteResourceClient::helperFolders(const QString &user)
{
    const QStringList users = TRY(user.isEmpty() ? foldersIn(u"/Workspace/Users"_s) : QStringList{user});
    QStringList paths;
    for (const QString &each : users) {
        const QStringList names = TRY(foldersIn(helperFoldersOf(each)));
        for (const QString &name : names)
            paths.append(helperFoldersOf(each) + u'/' + name);
    }
    return paths;
}

Result<QStringList> RemoteResourceClient::scratchSchemas()
{
    const QString most = u"1000"_s;
    const Values catalogs =
        TRY(Pager(u"/api/2.1/unity-catalog/catalogs"_s, {{u"max_results"_s, most}}).all(m_rest, u"catalogs"));
    const QStringList readOnly{u"DELTASHARING_CATALOG"_s, u"FOREIGN_CATALOG"_s, u"SYSTEM_CATALOG"_s};
    QStringList names;
    for (const QJsonValue &catalog : catalogs) {
        if (readOnly.contains(catalog[u"catalog_type"].toString()))
            continue;
        const TextMap query{{u"catalog_name"_s, catalog[u"name"].toString()}, {u"max_results"_s, most}};
        const Result<Values> schemas = Pager(routeOf(Kind::Schema), query).all(m_rest, u"schemas");
        if (!schemas && !isInaccessible(schemas.error()))
            return fail(schemas.error());
        for (const QJsonValue &schema : schemas.value_or(Values())) {
            if (schema[u"name"].toString().startsWith(u"flowbench_"))
                names.append(schema[u"full_name"].toString());
        }
    }
    return names;
}

Result<RemoteResourceClient::Values> RemoteResourceClient::activeRuns(const QString &jobId)
{
    // Without a valid job id, the API would list the runs of the whole workspace.
    if (jobId.toLongLong() <= 0)
        return badInput(Tr::tr("'%1' is not a job's id.").arg(jobId));
    return Pager(u"/api/2.2/jobs/runs/list"_s, {{u"job_id"_s, jobId}, {u"active_only"_s, u"true"_s}})
        .all(m_rest, u"runs");
}

Result<bool> RemoteResourceClient::isBusy(const RemoteResource &resource)
{
    const auto hasUpdate = [](const QJsonObject &pipeline) {
        const QStringList ended{QString(), u"COMPLETED"_s, u"FAILED"_s, u"CANCELED"_s};
        return !ended.contains(pipeline[u"latest_updates"][0][u"state"].toString());
    };
    if (!resource.canRun())
        return false;
    const Result<bool> busy = resource.kind == Kind::Job
                                  ? activeRuns(resource.id).map([](const Values &runs) { return !runs.isEmpty(); })
                                  : m_rest.get(routeOf(resource.kind, resource.id)).map(hasUpdate);
    return unlessMissing(busy).map([&] { return busy.value_or(false); });
}

Result<bool> RemoteResourceClient::interrupt(const RemoteResource &resource)
{
    // Errors from stop and cancel are ignored: the run may have just ended, and the caller polls again.
    if (resource.kind != Kind::Job) {
        const Result<bool> busy = isBusy(resource);
        if (busy.value_or(false))
            std::ignore = m_rest.post(routeOf(resource.kind, resource.id) + u"/stop"_s);
        return busy;
    }
    const Result<Values> runs = activeRuns(resource.id);
    for (const QJsonValue &run : runs.value_or(Values()))
        std::ignore = m_rest.post(u"/api/2.2/jobs/runs/cancel"_s, {{u"run_id"_s, run[u"run_id"]}});
    return unlessMissing(runs).map([&] { return runs && !runs->isEmpty(); });
}

Result<> RemoteResourceClient::remove(const RemoteResource &resource)
{
    const QString yes = u"true"_s;
    const auto call = [&] {
        switch (resource.kind) {
        case Kind::Job:
            return m_rest.postRepeatable(u"/api/2.2/jobs/delete"_s, {{u"job_id"_s, resource.id.toLongLong()}});
        case Kind::Pipeline: // Cascading deletes only the tables that the pipeline itself created.
            return m_rest.remove(routeOf(resource.kind, resource.id), {{u"cascade"_s, yes}});
        case Kind::Alert:
            return m_rest.remove(routeOf(resource.kind, resource.id), {{u"purge"_s, yes}});
        case Kind::Folder:
            return m_rest.postRepeatable(
                u"/api/2.0/workspace/delete"_s,
                {{u"path"_s, resource.id},
                 {u"recursive"_s, resource.proof != RemoteResource::OwnershipEvidence::Emptiness}});
        case Kind::Schema:
            break;
        }
        return m_rest.remove(routeOf(resource.kind, resource.id), {{u"force"_s, yes}});
    };
    return unlessMissing(call().map(ignore));
}

} // namespace flowbench
