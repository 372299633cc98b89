#include "core/workspace/scheduler/tasks/stored_sql_work.h"

#include "core/model/jobs/sql_objects.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {

namespace {

Result<QJsonObject> withAdvice(const Result<QJsonObject> &found, const QString &advice)
{
    return found ? found : fail(found.error().kind, found.error().message + u' ' + advice);
}

Result<QJsonObject> findQuery(const SqlStore &store, const QString &id, const Sandbox &sandbox)
{
    return withAdvice(store.find(SqlStore::Kind::Query, id, sandbox),
                      Tr::tr("A scenario can supply it under given.saved_queries."));
}

/// Returns the task's alert. A legacy alert is merged with the fields of its saved query.
Result<QJsonObject> findAlert(const SqlStore &store, const QJsonObject &kind, const Sandbox &sandbox)
{
    if (const QString path = kind[u"workspace_path"].toString(); !path.isEmpty()) {
        if (Result<QJsonObject> alert = readAlertFile(sandbox.workspaceFile(path)))
            return alert;
        return badInput(Tr::tr("%1 is no .dbalert.json file of the bundle.").arg(path));
    }
    const QString id = kind[u"alert_id"].toString(kind[u"alert"][u"alert_id"].toString());
    const Result<QJsonObject> alert = store.find(SqlStore::Kind::Alert, id, sandbox);
    if (!alert || !alert->contains(u"query_id"))
        return withAdvice(alert, Tr::tr("Declare it in the bundle, or supply it under given.alerts."));
    QJsonObject query = TRY(findQuery(store, alert->value(u"query_id").toString(), sandbox));
    for (const QString &key : alert->keys())
        query.insert(key, alert->value(key));
    return query;
}

} // namespace

void StoredSqlWork::start()
{
    const Task &task = *run().resolvedTask();
    const QJsonObject kind = task.kindSettings();
    const Sandbox &sandbox = run().jobRun().stored().sandbox;
    const SqlStore &store = run().scheduler().sqlStore();
    const Result<QJsonObject> subject = kind.contains(u"query")
                                            ? findQuery(store, kind[u"query"][u"query_id"].toString(), sandbox)
                                            : findAlert(store, kind, sandbox);
    if (!subject)
        return run().refuse(u"RESOURCE_NOT_FOUND"_s, subject.error().message);
    const bool hasQueryDefaults = kind.contains(u"query") || subject->contains(u"query_id");
    const TextMap own = toTextMap(kind[u"parameters"]);
    const Result<TextMap> parameters = hasQueryDefaults ? queryParameters(*subject, own) : own;
    if (!parameters)
        return run().refuse(u"INVALID_RUN_CONFIGURATION"_s, parameters.error().message);
    QJsonObject settings = task.settings;
    editObject(settings, task.kindKey(),
               [&](QJsonObject &edited) { edited.insert(u"parameters", toJsonObject(*parameters)); });
    execute(settings, *subject);
}

QString StoredSqlWork::failureMessage() const
{
    if (run().task().kind != TaskKind::Alert)
        return CodeWork::failureMessage();
    return u"An error occurred during execution of task Alert task: Query execution failed. Please check the alert "
           "query text and evaluation conditions first."_s;
}

} // namespace flowbench
