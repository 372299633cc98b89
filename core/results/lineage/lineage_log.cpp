#include "core/results/lineage/lineage_log.h"

#include <QDateTime>

namespace flowbench {

namespace {

QString endTypeOf(State state)
{
    if (state == State::Success || state == State::SuccessWithFailures)
        return u"COMPLETE"_s;
    return state == State::Canceled ? u"ABORT"_s : u"FAIL"_s;
}

} // namespace

LineageLog::LineageLog(LineageNames names, qint64 repair, qint64 repairedRunId)
    : m_names(std::move(names)), m_repair(repair), m_repairedRunId(repairedRunId)
{
}

QJsonArray LineageLog::follow(const RunRecord &run)
{
    addRun(run, {m_repair > 0 ? m_repairedRunId : run.runId, m_repair}, nullptr);
    std::ranges::stable_sort(m_new, {}, &std::pair<qint64, QJsonObject>::first);
    QJsonArray added;
    for (const auto &[time, event] : std::exchange(m_new, {})) {
        added.append(event);
        m_events.append(event);
    }
    return added;
}

void LineageLog::addRun(const RunRecord &run, const Coordinates &place, const Span *parent)
{
    if (run.startedMs == 0 || run.result == State::Skipped)
        return;
    const Span span{run.job.isEmpty() ? run.name : run.job, place.runId(), u"JOB"_s, place.json(), parentFacet(parent)};
    start(span, run.startedMs);
    for (const auto &[key, task] : run.tasks.asKeyValueRange())
        addTask(span.name + u'.' + key, task, place, span);
    if (hasEnded(run.result))
        end(span, run.startedMs + run.durationMs, run.result, TaskError{{}, run.message}, EventDatasets({}));
}

void LineageLog::addTask(const QString &name, const TaskRecord &task, Coordinates place, const Span &parent)
{
    for (qsizetype number = 0; number < task.attempts.size(); ++number) {
        const std::shared_ptr<const TaskRecord> &attempt = task.attempts[number].whole;
        if (!attempt || (attempt->startedMs == 0 && !hasEnded(attempt->state)))
            continue;
        place.taskRunId = attempt->runId;
        place.attempt = number;
        const QString runId = place.runId();
        if (m_ended.contains(runId))
            continue;
        Span span{name, runId, place.index ? u"ITERATION"_s : u"TASK"_s, place.json(), parentFacet(&parent)};
        if (!task.standIn.isEmpty())
            span.own.insert(u"standIn", task.standIn);
        if (attempt->startedMs > 0)
            start(span, attempt->startedMs);

        const QList<TaskRecord> &iterations =
            number + 1 == task.attempts.size() ? task.iterations : attempt->iterations;
        for (qsizetype index = 0; index < iterations.size(); ++index)
            addTask(name + u'.' + attempt->bodyKey, iterations[index],
                    {place.jobRunId, place.repair, {}, {}, attempt->runId, index}, span);
        if (attempt->child)
            addRun(*attempt->child, {attempt->child->runId}, &span);
        if (!hasEnded(attempt->state))
            continue;

        addStatements(*attempt, span);
        EventDatasets datasets(m_names.tableNamespace);
        datasets.addAttempt(*attempt);
        const qint64 endMs =
            attempt->startedMs > 0 ? attempt->startedMs + attempt->durationMs : QDateTime::currentMSecsSinceEpoch();
        end(span, endMs, attempt->state, attempt->error, datasets);
    }
}

void LineageLog::addStatements(const TaskRecord &attempt, const Span &parent)
{
    // Sort by start time, because the statements of a called notebook are listed before the task's own.
    QList<QJsonValue> statements = readList(attempt.data.statements, [](const QJsonValue &one) { return one; });
    std::ranges::stable_sort(statements, {}, [](const QJsonValue &one) { return one[u"started_ms"].toInteger(); });
    int number = 0;
    for (const QJsonValue &statement : std::as_const(statements)) {
        const QString suffix = u".query.%1"_s.arg(++number);
        const Span span{parent.name + suffix, uuidFor(parent.runId + suffix), u"QUERY"_s, {},
                        parentFacet(&parent), statement[u"sql"].toString()};
        EventDatasets datasets(m_names.tableNamespace);
        datasets.addStatement(statement);
        const QJsonValue error = statement[u"error"];
        start(span, statement[u"started_ms"].toInteger());
        end(span, statement[u"ended_ms"].toInteger(), error.isString() ? State::Failed : State::Success,
            TaskError{{}, error.toString()}, datasets);
    }
}

void LineageLog::start(const Span &span, qint64 atMs)
{
    if (m_started.contains(span.runId))
        return;
    m_started.insert(span.runId);
    m_new.append({atMs, eventOf(span, u"START"_s, atMs, {})});
}

void LineageLog::end(const Span &span, qint64 atMs, State state, const std::optional<TaskError> &error,
                     const EventDatasets &datasets)
{
    if (m_ended.contains(span.runId))
        return;
    m_ended.insert(span.runId);
    const QString type = endTypeOf(state);
    QJsonObject facets;
    if (type == u"FAIL" && error) {
        QJsonObject fields{
            {u"message"_s, error->type.isEmpty() ? error->message : error->type + u": "_s + error->message},
            {u"programmingLanguage"_s, span.own.isEmpty() ? u"SQL"_s : u"python"_s}};
        if (!error->trace.isEmpty())
            fields.insert(u"stackTrace", error->trace);
        facets.insert(u"errorMessage", facet(u"ErrorMessageRunFacet"_s, u"1-0-1"_s, fields));
    }
    QJsonObject event = eventOf(span, type, atMs, facets);
    // The datasets of a cancelled or timed-out attempt are unknown, so the fields are omitted rather than empty.
    const bool isKnown = state != State::Canceled && state != State::TimedOut;
    event.insert(u"inputs", isKnown ? QJsonValue(datasets.inputs()) : QJsonValue::Undefined);
    event.insert(u"outputs", isKnown ? QJsonValue(datasets.outputs()) : QJsonValue::Undefined);
    m_new.append({atMs, event});
}

QJsonObject LineageLog::eventOf(const Span &span, const QString &type, qint64 atMs, QJsonObject runFacets) const
{
    if (!span.own.isEmpty())
        runFacets.insert(u"flowbench_run", facet(u"RunFacet"_s, {}, span.own));
    if (!span.parent.isEmpty())
        runFacets.insert(u"parent", span.parent);
    QJsonObject jobFacets{
        {u"jobType"_s,
         facet(u"JobTypeJobFacet"_s, u"2-0-4"_s,
               {{u"processingType"_s, u"BATCH"_s}, {u"integration"_s, u"FLOWBENCH"_s}, {u"jobType"_s, span.kind}})}};
    if (!span.sql.isEmpty())
        jobFacets.insert(u"sql",
                         facet(u"SQLJobFacet"_s, u"1-1-0"_s, {{u"query"_s, span.sql}, {u"dialect"_s, u"spark"_s}}));
    return {{u"eventType"_s, type},
            {u"eventTime"_s, QDateTime::fromMSecsSinceEpoch(atMs).toUTC().toString(Qt::ISODateWithMs)},
            {u"producer"_s, eventProducer()},
            {u"schemaURL"_s, eventSchema.toString() + u"RunEvent"_s},
            {u"run"_s, QJsonObject{{u"runId"_s, span.runId}, {u"facets"_s, runFacets}}},
            {u"job"_s,
             QJsonObject{{u"namespace"_s, m_names.jobNamespace}, {u"name"_s, span.name}, {u"facets"_s, jobFacets}}},
            {u"inputs"_s, QJsonArray()},
            {u"outputs"_s, QJsonArray()}};
}

QJsonObject LineageLog::parentFacet(const Span *parent) const
{
    if (!parent)
        return {};
    QJsonObject fields{{u"run"_s, QJsonObject{{u"runId"_s, parent->runId}}},
                       {u"job"_s, QJsonObject{{u"namespace"_s, m_names.jobNamespace}, {u"name"_s, parent->name}}}};
    fields.insert(u"root", parent->parent.value(u"root").toObject(fields));
    return facet(u"ParentRunFacet"_s, u"1-2-0"_s, fields);
}

QJsonArray eventsOfTasks(const QJsonArray &events, const QString &job, const QSet<QString> &keys)
{
    QHash<QString, QJsonValue> byRun;
    for (const QJsonValue event : events)
        byRun.insert(event[u"run"][u"runId"].toString(), event);
    QJsonArray chosen;
    for (const QJsonValue event : events) {
        QString task;
        QJsonValue above = event;
        // Limit the depth, because an imported archive could contain a cycle of parents.
        for (int depth = 0; depth < 100 && above.isObject(); ++depth) {
            if (above[u"job"][u"facets"][u"jobType"][u"jobType"] == u"TASK"_s)
                task = above[u"job"][u"name"].toString();
            above = byRun.value(above[u"run"][u"facets"][u"parent"][u"run"][u"runId"].toString());
        }
        if (keys.contains(task.mid(job.size() + 1)))
            chosen.append(event);
    }
    return chosen;
}

} // namespace flowbench
