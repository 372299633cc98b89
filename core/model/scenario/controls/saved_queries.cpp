#include "core/model/jobs/sql_objects.h"
#include "core/model/scenario/controls/copy_draft.h"
#include "core/model/scenario/values.h"

#include <QCryptographicHash>

namespace flowbench {

namespace {

/// Prefixes the query with USE CATALOG and USE SCHEMA on its first line, so that line numbers in errors stay right.
QString textWithUseStatements(const QJsonObject &query)
{
    QString text;
    for (const QString &part : {u"catalog"_s, u"schema"_s}) {
        if (QString name = query[part].toString(); !name.isEmpty())
            text += u"USE %1 `%2`; "_s.arg(part.toUpper(), name.replace(u'`', u"``"_s));
    }
    return text + query[u"query_text"].toString();
}

/// Returns the task's own parameters, plus the query's defaults for those that no job parameter sets.
Result<TextMap> fileParameters(const QJsonObject &query, const Task &task, const Job &job)
{
    const TextMap own = toTextMap(task.kindSettings().value(u"parameters"));
    TextMap given = own;
    for (const QString &name : job.parameterNames())
        given.insert(name, own.value(name));
    TextMap all = TRY(queryParameters(query, given));
    all.removeIf(
        [&](const TextMap::iterator &entry) { return given.contains(entry.key()) && !own.contains(entry.key()); });
    return all;
}

} // namespace

QJsonArray givenQueries(const GivenSpec &given)
{
    QJsonArray queries;
    for (const auto &[id, query] : given.savedQueries.entries()) {
        const yaml::Node defaults = query[u"parameters"];
        QJsonArray parameters = defaults.isList() ? jsonValue(defaults).toArray() : QJsonArray();
        for (const auto &[name, value] : defaults.entries())
            parameters.append(
                QJsonObject{{u"name"_s, name.text()}, {u"text_value"_s, QJsonObject{{u"value"_s, value.text()}}}});
        queries.append(QJsonObject{{u"id"_s, id.text()},
                                   {u"query_text"_s, query[u"text"].text()},
                                   {u"catalog"_s, query[u"catalog"].text()},
                                   {u"schema"_s, query[u"schema"].text()},
                                   {u"parameters"_s, parameters}});
    }
    return queries;
}

QJsonArray givenAlerts(const GivenSpec &given)
{
    QJsonArray alerts;
    for (const auto &[id, fields] : given.alerts.entries()) {
        QJsonObject alert = jsonValue(fields).toObject();
        alert.insert(u"id", id.text());
        if (fields.contains(u"query_id"))
            alert.insert(u"query_id", fields[u"query_id"].text());
        alerts.append(alert);
    }
    return alerts;
}

void controls::inlineSavedQueries(CopyDraft &draft, RunStep &step)
{
    QMap<QString, QJsonObject> queries;
    for (const RunStep &upToHere : draft.copy.steps + QList{step}) {
        for (const QJsonValue query : givenQueries(upToHere.given))
            queries.insert(query[u"id"].toString(), query.toObject());
    }
    for (const auto &[id, query] : step.given.savedQueries.entries()) {
        if (query[u"text"].text().trimmed().isEmpty())
            draft.refuse(step.field + JsonPath{u"given"_s, u"saved_queries"_s, id.text()},
                         Tr::tr("The saved query '%1' needs its text.").arg(id.text()));
    }
    if (queries.isEmpty() || !draft.spec().inlinesSavedQueries)
        return;
    draft.editTasks([&](Task &task) {
        const QJsonObject query = queries.value(task.kindSettings().value(u"query")[u"query_id"].toString());
        if (query.isEmpty())
            return;
        const Result<TextMap> parameters = fileParameters(query, task, draft.job);
        if (!parameters && step.forecasts.value(task.key).mayRun())
            draft.refuse({u"task_params"_s, task.key},
                         Tr::tr("Task '%1': %2").arg(task.key, parameters.error().message));
        const QString text = textWithUseStatements(query);
        const QByteArray digest = QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
        const QString path =
            u"%1/query-%2.sql"_s.arg(helperFolder(draft.bundle, draft.scenario), QString::fromLatin1(digest));
        step.queryFiles.insert(path, text);
        editObject(task.settings, task.kindKey(), [&](QJsonObject &kind) {
            kind.remove(u"query");
            kind.insert(u"file", QJsonObject{{u"path"_s, path}, {u"source"_s, u"WORKSPACE"_s}});
            kind.insert(u"parameters", toJsonObject(parameters.value_or(TextMap())));
        });
    });
}

} // namespace flowbench
