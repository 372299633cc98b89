#include "core/workspace/api/pipelines_api.h"

#include "core/workspace/data_api/calls.h"
#include "core/workspace/scheduler/pipelines/pipeline.h"
#include "core/workspace/scheduler/pipelines/update_run.h"

namespace flowbench {

namespace {

constexpr qsizetype maxNameLength = 255;
constexpr qsizetype usualPageSize = 25;
constexpr qsizetype maxPageSize = 100;
constexpr qsizetype maxEventPageSize = 1000;

Result<qsizetype> pageSize(const ApiCall &call, qsizetype most)
{
    const QString asked = call.text(u"max_results");
    const qsizetype size = asked.isEmpty() ? usualPageSize : asked.toInt();
    if (size < 1 || size > most)
        return badInput(u"max_results must be between 1 and %1."_s.arg(most));
    return size;
}

ApiResult paged(const QString &key, const QList<QJsonObject> &entries, const ApiCall &call)
{
    const qsizetype size = TRY(pageSize(call, maxPageSize));
    const qsizetype offset = TRY(call.pageOffset());
    QJsonArray page;
    for (const QJsonObject &entry : entries.mid(offset, size))
        page.append(entry);
    QJsonObject answer{{key, page}};
    if (offset + size < entries.size())
        answer.insert(u"next_page_token", QString::number(offset + size));
    return answer;
}

Result<QJsonObject> specOf(const ApiCall &call, const Scheduler &scheduler, const Sandbox &sandbox,
                           const Pipeline *self)
{
    QJsonObject spec = call.body;
    for (const QString &key : {u"allow_duplicate_names"_s, u"dry_run"_s, u"expected_last_modified"_s, u"pipeline_id"_s})
        spec.remove(key);
    const QString name = spec.value(u"name").toString();
    if (name.size() > maxNameLength)
        return badInput(u"Name cannot be longer than 255 characters."_s);
    if (spec.contains(u"schema") && spec.contains(u"target"))
        return badInput(u"A pipeline has either a schema or a target, not both."_s);
    for (const Pipeline *other : call.flag(u"allow_duplicate_names") ? QList<Pipeline *>() : scheduler.pipelines()) {
        if (other != self && other->sandbox().id == sandbox.id && other->spec()[u"name"] == name)
            return fail(Error::Kind::Conflict,
                        u"The pipeline name '%1' is already used by another pipeline."_s.arg(name));
    }
    return spec;
}

ApiResult create(Scheduler &scheduler, const Sandbox &sandbox, const ApiCall &call)
{
    const QJsonObject spec = TRY(specOf(call, scheduler, sandbox, nullptr));
    if (call.flag(u"dry_run"))
        return QJsonObject{{u"effective_settings"_s, spec}};
    return QJsonObject{
        {u"pipeline_id"_s, scheduler.createPipeline(spec, sandbox, call.query[u"storage_key"].toString()).id()}};
}

ApiResult edit(Pipeline &pipeline, const ApiCall &call)
{
    if (const qint64 expected = call.id(u"expected_last_modified").value_or(0);
        expected != 0 && expected != pipeline.modifiedMs())
        return fail(Error::Kind::Conflict, u"The pipeline was changed after expected_last_modified."_s);
    const QJsonObject spec = TRY(specOf(call, pipeline.scheduler(), pipeline.sandbox(), &pipeline));
    pipeline.setSpec(spec);
    return QJsonObject();
}

void remove(Pipeline &pipeline, bool withTables, const ApiReply &reply)
{
    pipeline.stop();
    if (!withTables || pipeline.updates().isEmpty()) {
        pipeline.scheduler().removePipeline(pipeline);
        return reply(QJsonObject());
    }
    const UpdateRun *drop = pipeline.startUpdate({{u"drop_tables"_s, true}}).value();
    QObject::connect(drop, &UpdateRun::finished, &pipeline, [&pipeline, drop, reply] {
        if (drop->state() != u"COMPLETED")
            return reply(fail(Error::Kind::Io, u"The pipeline's tables could not be dropped. "_s + drop->failure()));
        pipeline.scheduler().removePipeline(pipeline);
        reply(QJsonObject());
    });
}

QJsonObject statusJson(const Pipeline &pipeline)
{
    constexpr qsizetype listedUpdates = 5;
    QJsonArray latest;
    for (const UpdateRun *update : pipeline.updates().mid(0, listedUpdates)) {
        const QString created =
            QDateTime::fromMSecsSinceEpoch(update->createdMs(), Qt::UTC).toString(Qt::ISODateWithMs);
        latest.append(
            QJsonObject{{u"update_id"_s, update->id()}, {u"state"_s, update->state()}, {u"creation_time"_s, created}});
    }
    return {{u"pipeline_id"_s, pipeline.id()},
            {u"name"_s, pipeline.spec()[u"name"].toString()},
            {u"state"_s, pipeline.activeUpdate() ? u"RUNNING"_s : u"IDLE"_s},
            {u"latest_updates"_s, latest},
            {u"creator_user_name"_s, pipeline.sandbox().user},
            {u"run_as_user_name"_s, pipeline.sandbox().user}};
}

ApiResult get(Pipeline &pipeline, const ApiCall &)
{
    QJsonObject answer = statusJson(pipeline);
    answer.insert(u"spec", pipeline.spec());
    answer.insert(u"last_modified", pipeline.modifiedMs());
    return answer;
}

ApiResult list(const Scheduler &scheduler, const Sandbox &sandbox, const ApiCall &call)
{
    static const QRegularExpression form(uR"((?i)\A\s*(?:name\s+LIKE\s*'(.*)'|notebook\s*=\s*'(.*)')?\s*\z)"_s);
    const QRegularExpressionMatch filter = form.match(call.text(u"filter"));
    if (!filter.hasMatch())
        return badInput(u"Invalid filter expression: "_s + call.text(u"filter"));
    const QRegularExpression name(QRegularExpression::anchoredPattern(
        QRegularExpression::escape(filter.captured(1)).replace(u"\\%"_s, u".*"_s).replace(u'_', u'.')));
    const QJsonObject notebook{{u"notebook"_s, QJsonObject{{u"path"_s, filter.captured(2)}}}};
    QList<QJsonObject> statuses;
    for (const Pipeline *pipeline : scheduler.pipelines()) {
        const QJsonObject &spec = pipeline->spec();
        if (pipeline->sandbox().id == sandbox.id && (!filter.hasCaptured(1) || spec[u"name"].toString().contains(name))
            && (!filter.hasCaptured(2) || spec[u"libraries"].toArray().contains(notebook)))
            statuses.append(statusJson(*pipeline));
    }
    const QString order = call.text(u"order_by");
    std::ranges::stable_sort(
        statuses, {}, [key = order.startsWith(u"name") ? u"name"_s : u"pipeline_id"_s](const QJsonObject &status) {
            return status[key].toString();
        });
    if (order.endsWith(u"desc", Qt::CaseInsensitive))
        std::ranges::reverse(statuses);
    return paged(u"statuses"_s, statuses, call);
}

ApiResult startUpdate(Pipeline &pipeline, const ApiCall &call)
{
    // Reject unknown fields, because ignoring one could silently change what the update does.
    const QStringList understood = refreshFields() + QStringList{u"validate_only"_s, u"parameters"_s, u"cause"_s};
    for (const QString &field : call.body.keys()) {
        if (!understood.contains(field))
            return badInput(u"The local workspace does not support '%1' in an update."_s.arg(field));
    }
    const UpdateRun *update = TRY(pipeline.startUpdate(call.body));
    return QJsonObject{{u"update_id"_s, update->id()}};
}

QJsonObject updateJson(const UpdateRun &update)
{
    QJsonObject object = update.options();
    object.insert(u"update_id", update.id());
    object.insert(u"pipeline_id", update.spec()[u"id"]);
    object.insert(u"state", update.state());
    object.insert(u"creation_time", update.createdMs());
    for (const QString &flag : {u"full_refresh"_s, u"validate_only"_s})
        object.insert(flag, object.value(flag).toBool());
    return object;
}

ApiResult listUpdates(Pipeline &pipeline, const ApiCall &call)
{
    QList<QJsonObject> updates;
    for (const UpdateRun *update : pipeline.updates()) {
        updates.append(updateJson(*update));
        if (update->id() == call.text(u"until_update_id"))
            break;
    }
    return paged(u"updates"_s, updates, call);
}

ApiResult getUpdate(Pipeline &pipeline, const ApiCall &call)
{
    for (const UpdateRun *update : pipeline.updates()) {
        if (update->id() == call.text(u"update_id")) {
            QJsonObject object = updateJson(*update);
            object.insert(u"config", update->spec());
            return QJsonObject{{u"update"_s, object}};
        }
    }
    return fail(Error::Kind::NotFound, u"The specified update %1 was not found."_s.arg(call.text(u"update_id")));
}

ApiResult listEvents(Pipeline &pipeline, const ApiCall &call)
{
    // A page token encodes the filter, the order and the index of the next event.
    QJsonObject query{{u"filter"_s, call.text(u"filter")}, {u"order"_s, call.text(u"order_by").simplified().toLower()}};
    std::optional<qsizetype> start;
    if (const QString token = call.text(u"page_token"); !token.isEmpty()) {
        if (call.query.contains(u"filter") || call.query.contains(u"order_by"))
            return badInput(u"page_token is mutually exclusive with all fields except max_results."_s);
        query = parseJson(QByteArray::fromBase64(token.toLatin1())).value_or(QJsonValue()).toObject();
        start = query.value(u"start").toInteger(-1);
        if (start < 0)
            return badInput(u"Invalid page_token."_s);
    }
    const QString order = query.value(u"order").toString();
    if (!order.isEmpty() && order != u"timestamp asc" && order != u"timestamp desc")
        return badInput(u"Events can be ordered only by 'timestamp asc' or 'timestamp desc'."_s);
    const qsizetype size = TRY(pageSize(call, maxEventPageSize));
    const EventLog::Page page =
        TRY(pipeline.events().page(query.value(u"filter").toString(), order.endsWith(u"asc"), size, start));
    QJsonArray events;
    for (const QJsonObject &event : page.events)
        events.append(event);
    QJsonObject answer{{u"events"_s, events}};
    query.insert(u"start", page.next.value_or(0));
    if (page.next)
        answer.insert(u"next_page_token", QString::fromLatin1(compactJson(query).toBase64()));
    return answer;
}

} // namespace

void addPipelinesApi(Router &router, Scheduler &scheduler)
{
    const QByteArray all = " /api/2.0/pipelines";
    const QByteArray one = all + "/{pipeline_id}";
    const auto add = [&](const QByteArray &route, ApiResult (*handler)(Pipeline &, const ApiCall &)) {
        router.add(route, [&scheduler, handler](const ApiCall &call) -> ApiResult {
            return handler(*TRY(scheduler.pipelineForId(call.text(u"pipeline_id"))), call);
        });
    };
    addSandboxCall(router, "POST" + all,
                   [&](const ApiCall &call, const Sandbox &sandbox) { return create(scheduler, sandbox, call); });
    addSandboxCall(router, "GET" + all,
                   [&](const ApiCall &call, const Sandbox &sandbox) { return list(scheduler, sandbox, call); });
    add("GET" + one, get);
    add("PUT" + one, edit);
    add("POST" + one + "/updates", startUpdate);
    add("GET" + one + "/updates", listUpdates);
    add("GET" + one + "/updates/{update_id}", getUpdate);
    add("GET" + one + "/events", listEvents);
    add("POST" + one + "/stop", [](Pipeline &pipeline, const ApiCall &) -> ApiResult {
        pipeline.stop();
        return QJsonObject();
    });
    router.addDeferred("DELETE" + one, [&](const ApiCall &call, const ApiReply &reply) {
        if (const Result<Pipeline *> pipeline = scheduler.pipelineForId(call.text(u"pipeline_id")))
            remove(**pipeline, call.text(u"cascade").toLower() != u"false", reply);
        else
            reply(fail(pipeline.error()));
    });
}

} // namespace flowbench
