#include "core/model/jobs/reference_values.h"

#include "core/model/jobs/loop_inputs.h"

namespace flowbench {
namespace {

using MaybeText = std::optional<QString>;

constexpr qsizetype maxOutputCharacters = qsizetype(48) * 1024;

MaybeText lookUp(const TextMap &values, const QString &name)
{
    return values.contains(name) ? MaybeText(values.value(name)) : std::nullopt;
}

MaybeText jobValue(const Reference &reference, const ReferenceScope &scope)
{
    const QStringList &path = reference.path;
    if (path[1] == u"parameters")
        return lookUp(scope.jobParameters, path[2]);
    if (reference.startsWith({u"job"_s, u"trigger"_s, u"time"_s}) && scope.trigger.timeMs != 0)
        return timePart(QDateTime::fromMSecsSinceEpoch(scope.trigger.timeMs, Qt::UTC), path.last());
    if (path[1] == u"trigger" && scope.trigger.values.contains(reference.name(2)))
        return scope.trigger.values.value(reference.name(2));
    if (path[1] == u"start_time" || reference.startsWith({u"job"_s, u"trigger"_s, u"time"_s}))
        return timePart(scope.startTime, path.last());
    return lookUp({{u"id"_s, QString::number(scope.jobId)},
                   {u"name"_s, scope.jobName},
                   {u"run_id"_s, QString::number(scope.jobRunId)},
                   {u"repair_count"_s, QString::number(scope.repairCount)},
                   {u"trigger.type"_s, scope.trigger.type}},
                  reference.name(1));
}

MaybeText taskFact(const TaskFacts &task, const QString &name)
{
    TextMap facts{{u"name"_s, task.key},
                  {u"run_id"_s, QString::number(task.runId)},
                  {u"execution_count"_s, QString::number(task.executionCount)}};
    if (!task.notebookPath.isEmpty())
        facts.insert(u"notebook_path"_s, task.notebookPath);
    if (hasEnded(task.state))
        facts.insert({{u"result_state"_s, stateName(task.state).toLower()}, {u"error_code"_s, task.errorCode}});
    return lookUp(facts, name);
}

MaybeText deprecatedValue(const QString &name, const ReferenceScope &scope)
{
    TextMap values{{u"job_id"_s, QString::number(scope.jobId)},
                   {u"parent_run_id"_s, QString::number(scope.jobRunId)},
                   {u"start_date"_s, *timePart(scope.startTime, u"iso_date"_s)},
                   {u"start_time"_s, *timePart(scope.startTime, u"timestamp_ms"_s)}};
    if (scope.task) {
        values.insert({{u"run_id"_s, QString::number(scope.task->runId)},
                       {u"task_key"_s, scope.task->key},
                       {u"task_retry_count"_s, QString::number(scope.task->executionCount - 1)}});
    }
    return lookUp(values, name);
}

MaybeText sqlOutput(const RowSet &table, const QStringList &path)
{
    const QJsonArray rows =
        outputRows(path.first() == u"rows" ? table : RowSet{table.columns, {}, table.rows.mid(0, 1)});
    if (path.first() == u"rows")
        return plainText(rows);
    if (path.first() != u"first_row" || rows.isEmpty())
        return std::nullopt;
    return path.size() == 1 ? plainText(rows.at(0)) : lookUp(toTextMap(rows.at(0)), path[1]);
}

Result<QString> required(const MaybeText &value, const Reference &reference)
{
    if (!value)
        return badInput(Tr::tr("'%1' has no value in this run.").arg(reference.name()));
    return *value;
}

Result<QString> otherTaskValue(const Reference &reference, const ReferenceScope &scope)
{
    const QStringList &path = reference.path;
    const std::optional<TaskFacts> task = scope.otherTask ? scope.otherTask(path[1]) : std::nullopt;
    if (path[2] == u"values") {
        if (!task || !task->values.contains(path[3]))
            return badInput(u"Task value referenced by '%1' was not found."_s.arg(reference.name()));
        return unquotedJson(task->values.value(path[3]));
    }
    if (!task)
        return required(std::nullopt, reference);
    if (path[2] != u"output")
        return required(taskFact(*task, path[2]), reference);
    if (wasSkipped(task->state))
        return badInput(u"Cannot access output from task '%1' because the task was skipped."_s.arg(path[1]));
    if (path.value(3) == u"alert_state")
        return required(task->alertState, reference);
    const MaybeText output = task->rows ? sqlOutput(*task->rows, path.mid(3)) : std::nullopt;
    if (output && output->size() > maxOutputCharacters)
        return badInput(Tr::tr("'%1' is larger than the limit of 48 KB.").arg(reference.name()));
    return required(output, reference);
}

} // namespace

QJsonArray outputRows(const RowSet &table)
{
    QJsonArray rows;
    for (const RowSet::Row &row : table.rows) {
        QJsonObject object;
        for (qsizetype column = 0; column < table.columns.size(); ++column)
            object.insert(table.columns[column], row.value(column).value_or(QString()));
        rows.append(object);
    }
    return rows;
}

std::optional<QString> timePart(const QDateTime &time, const QString &part)
{
    const QDateTime utc = time.toUTC();
    const QDate date = utc.date();
    return lookUp({{u"iso_date"_s, date.toString(Qt::ISODate)},
                   {u"iso_datetime"_s, utc.toString(Qt::ISODateWithMs).chopped(1)},
                   {u"iso_weekday"_s, QString::number(date.dayOfWeek())},
                   {u"is_weekday"_s, plainText(date.dayOfWeek() <= Qt::Friday)},
                   {u"year"_s, QString::number(date.year())},
                   {u"month"_s, QString::number(date.month())},
                   {u"day"_s, QString::number(date.day())},
                   {u"hour"_s, QString::number(utc.time().hour())},
                   {u"minute"_s, QString::number(utc.time().minute())},
                   {u"second"_s, QString::number(utc.time().second())},
                   {u"timestamp_ms"_s, QString::number(utc.toMSecsSinceEpoch())}},
                  part);
}

Result<QString> referenceValue(const Reference &reference, const ReferenceScope &scope)
{
    if (const MaybeText fault = referenceFault(reference))
        return badInput(Tr::tr("Invalid reference: '%1'. %2").arg(reference.name(), *fault));
    const QStringList &path = reference.path;
    const QString &space = path.first();
    if (space == u"tasks")
        return otherTaskValue(reference, scope);
    if (space == u"job")
        return required(jobValue(reference, scope), reference);
    if (space == u"task")
        return required(scope.task ? taskFact(*scope.task, path[1]) : std::nullopt, reference);
    if (space == u"input")
        return required(scope.input ? loopItemText(*scope.input, path.value(1)) : std::nullopt, reference);
    if (space == u"workspace")
        return path[1] == u"url" ? scope.workspaceUrl : u"0"_s;
    return required(deprecatedValue(space, scope), reference);
}

Result<QString> resolveText(const QString &text, const ReferenceScope &scope)
{
    std::optional<Error> failure;
    const QString resolved = substitute(text, [&](const Reference &reference) {
        const Result<QString> value = referenceValue(reference, scope);
        if (!value && !failure)
            failure = value.error();
        return value.value_or(QString());
    });
    if (failure)
        return fail(*failure);
    return resolved;
}

Result<Task> resolveTask(const Task &task, const ReferenceScope &scope)
{
    std::optional<Error> failure;
    Task resolved = task;
    resolved.settings = mapReferringTexts(task, [&](const QString &text, const JsonPath &) {
        const Result<QString> value = resolveText(text, scope);
        if (!value && !failure)
            failure = value.error();
        return value.value_or(text);
    });
    if (failure)
        return fail(*failure);
    return resolved;
}

} // namespace flowbench
