#include "core/databricks/cleanup/remote_resources.h"

#include "core/run/client/page_tokens.h"
#include "core/run/deploy/workspace_files.h"

namespace flowbench {
namespace {

using Kind = Thing::Kind;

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

Thing thingWith(Kind kind, const QString &id, const QString &name, const QJsonValue &tags)
{
    Thing thing{kind, id, name, Marks::fromTags(tags.toObject())};
    const bool hasItsName = thing.isKnownByName()
                                ? !thing.marks.runId.isEmpty() && name.endsWith(slug(thing.marks.runId))
                                : name.startsWith(thing.marks.namePrefix());
    if (!hasItsName)
        thing.marks = {};
    return thing;
}

QJsonValue jsonIn(const QByteArray &text)
{
    return parseJson(text).value_or(QJsonValue());
}

Thing thingFrom(Kind kind, const QJsonValue &json)
{
    if (kind == Kind::Job)
        return thingWith(kind, QString::number(json[u"job_id"].toInteger()), json[u"settings"][u"name"].toString(),
                         json[u"settings"][u"tags"]);
    if (kind == Kind::Pipeline)
        return thingWith(kind, json[u"pipeline_id"].toString(), json[u"name"].toString(), json[u"spec"][u"tags"]);
    if (kind == Kind::Alert)
        return thingWith(kind, json[u"id"].toString(), json[u"display_name"].toString(),
                         jsonIn(json[u"custom_description"].toString().section(u'\n', -1).toUtf8()));
    return thingWith(kind, json[u"full_name"].toString(), json[u"full_name"].toString(), json[u"properties"]);
}

/// What a user may not look into holds nothing that they could remove.
bool isOutOfSight(const Error &error)
{
    return error.kind == Error::Kind::NotFound || error.kind == Error::Kind::Unauthorized;
}

void ignore(const QJsonObject &) {}

} // namespace

void Thing::settle(Leftover::Fate end, const QString &why)
{
    fate = end;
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

Result<QString> ThingCalls::currentUser()
{
    return m_rest.get(u"/api/2.0/preview/scim/v2/Me"_s).and_then([](const QJsonObject &me) -> Result<QString> {
        if (me[u"userName"].toString().isEmpty())
            return fail(Error::Kind::Network, Tr::tr("The workspace did not say who you are."));
        return me[u"userName"].toString();
    });
}

Result<Thing> ThingCalls::read(Kind kind, const QString &id)
{
    if (kind == Kind::Folder)
        return readFolder(id);
    const JsonResult answer =
        kind == Kind::Job ? m_rest.get(u"/api/2.2/jobs/get"_s, {{u"job_id"_s, id}}) : m_rest.get(routeOf(kind, id));
    return answer.and_then([&](const QJsonObject &json) -> Result<Thing> {
        if (json[u"lifecycle_state"] == u"DELETED"_s || json[u"state"] == u"DELETED"_s)
            return fail(Error::Kind::NotFound, Tr::tr("It was deleted."));
        Thing thing = thingFrom(kind, json);
        thing.id = id;
        return thing;
    });
}

Result<Thing> ThingCalls::readFolder(const QString &path)
{
    const Result<QByteArray> marker = downloadFile(m_rest, markerIn(path));
    if (marker)
        return thingWith(Kind::Folder, path, path, jsonIn(*marker));
    if (marker.error().kind != Error::Kind::NotFound)
        return fail(marker.error());
    return m_rest.get(u"/api/2.0/workspace/get-status"_s, {{u"path"_s, path}}).map([&](const QJsonObject &status) {
        const bool isFolder = status[u"object_type"] == u"DIRECTORY"_s;
        return Thing{Kind::Folder, path, path, {}, isFolder ? Thing::Proof::Emptiness : Thing::Proof::Marks};
    });
}

Result<QList<Thing>> ThingCalls::readEach(Kind kind, const QStringList &ids, bool skipsRefused)
{
    QList<Thing> things;
    for (const QString &id : ids) {
        if (const Result<Thing> thing = read(kind, id))
            things.append(*thing);
        else if (skipsRefused ? !isOutOfSight(thing.error()) : thing.error().kind != Error::Kind::NotFound)
            return fail(thing.error());
    }
    return things;
}

Result<QList<Thing>> ThingCalls::named(Kind kind, const QString &name)
{
    if (!Thing{kind}.isKnownByName())
        return listed(kind, name);
    const Result<Thing> thing = read(kind, name);
    return unlessMissing(thing).map([&] { return thing ? QList{*thing} : QList<Thing>(); });
}

Result<QList<Thing>> ThingCalls::marked(Kind kind, const QString &user)
{
    const auto readAll = [&](const QStringList &ids) { return readEach(kind, ids, true); };
    Result<QList<Thing>> things = kind == Kind::Folder   ? helperFolders(user).and_then(readAll)
                                  : kind == Kind::Schema ? scratchSchemas().and_then(readAll)
                                                         : listed(kind, {});
    if (things)
        things->removeIf([](const Thing &thing) { return thing.marks.id.isEmpty(); });
    return things;
}

Result<QList<Thing>> ThingCalls::listed(Kind kind, const QString &name)
{
    const QString most = u"100"_s;
    Result<Values> entries;
    if (kind == Kind::Job) {
        TextMap query{{u"limit"_s, most}};
        if (!name.isEmpty())
            query.insert(u"name"_s, name);
        entries = allPages(u"/api/2.2/jobs/list"_s, query, u"jobs");
    } else if (kind == Kind::Pipeline) {
        // Only the part in brackets, which has none of the user's text.
        const QString part = name.isEmpty() ? u"flowbench "_s : name.section(u']', 0, 0).mid(1);
        entries = allPages(routeOf(kind), {{u"max_results"_s, most}, {u"filter"_s, u"name LIKE '%"_s + part + u"%'"_s}},
                           u"statuses");
    } else {
        entries = allPages(routeOf(kind), {{u"page_size"_s, most}}, u"alerts");
    }
    if (!entries)
        return fail(entries.error());
    QList<Thing> things;
    QStringList ids;
    for (const QJsonValue &entry : std::as_const(*entries)) {
        const Thing thing = thingFrom(kind, entry);
        if (thing.name.startsWith(name.isEmpty() ? u"[flowbench "_s : name) && !ids.contains(thing.id)) {
            things.append(thing);
            ids.append(thing.id);
        }
    }
    // The other lists may lack the marks.
    return kind == Kind::Job ? things : readEach(kind, ids, name.isEmpty());
}

Result<QStringList> ThingCalls::foldersIn(const QString &path)
{
    const JsonResult answer = m_rest.get(u"/api/2.0/workspace/list"_s, {{u"path"_s, path}});
    if (!answer && !isOutOfSight(answer.error()))
        return fail(answer.error());
    QStringList names;
    for (const QJsonArray objects = answer.value_or(QJsonObject()).value(u"objects").toArray();
         const QJsonValue object : objects) {
        if (object[u"object_type"] == u"DIRECTORY"_s)
            names.append(object[u"path"].toString().section(u'/', -1));
    }
    return names;
}

Result<QStringList> ThingCalls::helperFolders(const QString &user)
{
    const Result<QStringList> users = user.isEmpty() ? foldersIn(u"/Workspace/Users"_s) : QStringList{user};
    if (!users)
        return users;
    QStringList paths;
    for (const QString &each : *users) {
        const Result<QStringList> names = foldersIn(helperFoldersOf(each));
        if (!names)
            return names;
        for (const QString &name : *names)
            paths.append(helperFoldersOf(each) + u'/' + name);
    }
    return paths;
}

Result<QStringList> ThingCalls::scratchSchemas()
{
    const QString most = u"1000"_s;
    const Result<Values> catalogs =
        allPages(u"/api/2.1/unity-catalog/catalogs"_s, {{u"max_results"_s, most}}, u"catalogs");
    if (!catalogs)
        return fail(catalogs.error());
    const QStringList readOnly{u"DELTASHARING_CATALOG"_s, u"FOREIGN_CATALOG"_s, u"SYSTEM_CATALOG"_s};
    QStringList names;
    for (const QJsonValue &catalog : *catalogs) {
        if (readOnly.contains(catalog[u"catalog_type"].toString()))
            continue;
        const TextMap query{{u"catalog_name"_s, catalog[u"name"].toString()}, {u"max_results"_s, most}};
        const Result<Values> schemas = allPages(routeOf(Kind::Schema), query, u"schemas");
        if (!schemas && !isOutOfSight(schemas.error()))
            return fail(schemas.error());
        for (const QJsonValue &schema : schemas.value_or(Values())) {
            if (schema[u"name"].toString().startsWith(u"flowbench_"))
                names.append(schema[u"full_name"].toString());
        }
    }
    return names;
}

Result<ThingCalls::Values> ThingCalls::allPages(const QString &path, TextMap query, QStringView key)
{
    Values values;
    for (PageTokens tokens;;) {
        const JsonResult page = m_rest.get(path, query);
        if (!page)
            return fail(page.error());
        values += readList(page->value(key), [](const QJsonValue &value) { return value; });
        const QString token = page->value(u"next_page_token").toString();
        if (token.isEmpty())
            return values;
        if (const Result<> isNew = tokens.take(token); !isNew)
            return fail(isNew.error());
        query.insert(u"page_token"_s, token);
    }
}

Result<ThingCalls::Values> ThingCalls::activeRuns(const QString &jobId)
{
    // Without a job, the list would be that of the whole workspace.
    if (jobId.toLongLong() <= 0)
        return badInput(Tr::tr("'%1' is not a job's id.").arg(jobId));
    return allPages(u"/api/2.2/jobs/runs/list"_s, {{u"job_id"_s, jobId}, {u"active_only"_s, u"true"_s}}, u"runs");
}

Result<bool> ThingCalls::isBusy(const Thing &thing)
{
    const auto hasUpdate = [](const QJsonObject &pipeline) {
        const QStringList ended{QString(), u"COMPLETED"_s, u"FAILED"_s, u"CANCELED"_s};
        return !ended.contains(pipeline[u"latest_updates"][0][u"state"].toString());
    };
    if (!thing.canRun())
        return false;
    const Result<bool> busy = thing.kind == Kind::Job
                                  ? activeRuns(thing.id).map([](const Values &runs) { return !runs.isEmpty(); })
                                  : m_rest.get(routeOf(thing.kind, thing.id)).map(hasUpdate);
    return unlessMissing(busy).map([&] { return busy.value_or(false); });
}

Result<bool> ThingCalls::interrupt(const Thing &thing)
{
    // A refusal may only mean that it has ended meanwhile, so what counts is the next look.
    if (thing.kind != Kind::Job) {
        const Result<bool> busy = isBusy(thing);
        if (busy.value_or(false))
            std::ignore = m_rest.post(routeOf(thing.kind, thing.id) + u"/stop"_s);
        return busy;
    }
    const Result<Values> runs = activeRuns(thing.id);
    for (const QJsonValue &run : runs.value_or(Values()))
        std::ignore = m_rest.post(u"/api/2.2/jobs/runs/cancel"_s, {{u"run_id"_s, run[u"run_id"]}});
    return unlessMissing(runs).map([&] { return runs && !runs->isEmpty(); });
}

Result<> ThingCalls::remove(const Thing &thing)
{
    const QString yes = u"true"_s;
    const auto call = [&] {
        switch (thing.kind) {
        case Kind::Job:
            return m_rest.postRepeatable(u"/api/2.2/jobs/delete"_s, {{u"job_id"_s, thing.id.toLongLong()}});
        case Kind::Pipeline: // Its tables can only be those that it made itself.
            return m_rest.remove(routeOf(thing.kind, thing.id), {{u"cascade"_s, yes}});
        case Kind::Alert:
            return m_rest.remove(routeOf(thing.kind, thing.id), {{u"purge"_s, yes}});
        case Kind::Folder:
            return m_rest.postRepeatable(
                u"/api/2.0/workspace/delete"_s,
                {{u"path"_s, thing.id}, {u"recursive"_s, thing.proof != Thing::Proof::Emptiness}});
        case Kind::Schema:
            break;
        }
        return m_rest.remove(routeOf(thing.kind, thing.id), {{u"force"_s, yes}});
    };
    return unlessMissing(call().map(ignore));
}

} // namespace flowbench
