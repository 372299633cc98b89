#include "core/workspace/scheduler/stored_run.h"

#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_attempts.h"
#include "core/workspace/scheduler/task_run.h"
#include "core/workspace/scheduler/tasks/loop_work.h"

namespace flowbench {
namespace {

QJsonObject endingJson(const StateDetails &ending)
{
    return {{u"state"_s, stateName(ending.state)}, {u"message"_s, ending.message}, {u"code"_s, ending.code}};
}

StateDetails readEnding(const QJsonValue &json)
{
    return {stateForName(json[u"state"].toString()).value_or(State::Unknown), json[u"message"].toString(),
            json[u"code"].toString()};
}

QJsonObject progressJson(const Run &run)
{
    return {{u"id"_s, run.id()},
            {u"ending"_s, endingJson({run.state(), run.message(), run.terminationCode()})},
            {u"start_ms"_s, run.startMs()},
            {u"setup_ms"_s, run.setupMs()},
            {u"end_ms"_s, hasEnded(run.state()) ? run.endMs() : QDateTime::currentMSecsSinceEpoch()}};
}

QJsonObject roundJson(const RunRound &round)
{
    return {{u"repair_id"_s, round.repairId},
            {u"start_ms"_s, round.startMs},
            {u"task_run_ids"_s, arrayOf(round.taskRunIds, std::identity())},
            {u"end_ms"_s, round.endMs},
            {u"ending"_s, endingJson(round.ending)}};
}

RunRound readRound(const QJsonValue &json)
{
    return {json[u"repair_id"].toInteger(), json[u"start_ms"].toInteger(),
            readList(json[u"task_run_ids"], [](const QJsonValue &id) { return id.toInteger(); }),
            json[u"end_ms"].toInteger(), readEnding(json[u"ending"])};
}

QJsonObject resultsJson(const AttemptResults &results)
{
    const auto sqlJson = [](const SqlResult &sql) {
        return QJsonObject{{u"table"_s, queryResultJson(sql.table)}, {u"text"_s, sql.queryText}};
    };
    return {{u"detail"_s, attemptDetailJson(results.detail)},
            {u"logs_truncated"_s, results.logsTruncated},
            {u"output"_s, optionalJson(results.output)},
            {u"sql"_s, optionalJson(results.sql, sqlJson)},
            {u"alert_state"_s, optionalJson(results.alertState)},
            {u"dbt_changes"_s, results.dbtChanges},
            {u"outcome"_s, optionalJson(results.outcome)},
            {u"child_run_id"_s, results.childRunId},
            {u"succeeded_items"_s, QJsonArray::fromStringList(results.succeededItems)}};
}

AttemptResults readResults(const QJsonValue &json)
{
    const auto readSql = [](const QJsonValue &sql) {
        return SqlResult{readQueryResult(sql[u"table"]), sql[u"text"].toString()};
    };
    return {.detail = readAttemptDetail(json[u"detail"]),
            .logsTruncated = json[u"logs_truncated"].toBool(),
            .output = readOptional(json[u"output"], plainText),
            .sql = readOptional(json[u"sql"], readSql),
            .alertState = readOptional(json[u"alert_state"], plainText),
            .dbtChanges = json[u"dbt_changes"].toArray(),
            .outcome = readOptional(json[u"outcome"], isTrue),
            .childRunId = json[u"child_run_id"].toInteger(),
            .succeededItems = toTextList(json[u"succeeded_items"])};
}

Task readTask(const QJsonValue &settings)
{
    return Task::fromSettings(settings.toObject());
}

} // namespace

QJsonObject storedJobJson(const StoredJob &stored)
{
    return {{u"id"_s, stored.id},
            {u"settings"_s, stored.job.settings()},
            {u"created_ms"_s, stored.createdMs},
            {u"submitted"_s, stored.isSubmitted}};
}

StoredJob readStoredJob(const QJsonObject &json, const Sandbox &sandbox)
{
    return {json[u"id"].toInteger(), Job(json[u"settings"].toObject()), sandbox, json[u"created_ms"].toInteger(),
            json[u"submitted"].toBool()};
}

QJsonObject StoredRun::write(const JobRun &run)
{
    const RunTrigger &trigger = run.trigger();
    return {{u"progress"_s, progressJson(run)},
            {u"job"_s, storedJobJson(run.stored())},
            {u"created_ms"_s, run.createdMs()},
            {u"job_parameters"_s, toJsonObject(run.m_overrides)},
            {u"repair_parameters"_s, toJsonObject(run.m_repairParameters)},
            {u"legacy_parameters"_s, run.m_legacyParameters},
            {u"performance_target"_s, run.m_performanceTarget},
            {u"only"_s, QJsonArray::fromStringList(run.m_only)},
            {u"unselected"_s, QJsonArray::fromStringList(run.m_unselected.values())},
            {u"trigger"_s, QJsonObject{{u"type"_s, trigger.type},
                                       {u"time_ms"_s, trigger.timeMs},
                                       {u"values"_s, toJsonObject(trigger.values)}}},
            {u"rounds"_s, arrayOf(run.rounds(), roundJson)},
            {u"attempts"_s, arrayOf(run.taskRuns(), [](const TaskRun *attempt) { return write(*attempt); })}};
}

QJsonObject StoredRun::write(const TaskRun &attempt)
{
    QJsonObject json{{u"progress"_s, progressJson(attempt)},
                     {u"task"_s, attempt.task().settings},
                     {u"results"_s, resultsJson(attempt.results())}};
    if (attempt.resolvedTask())
        json.insert(u"resolved_task", attempt.resolvedTask()->settings);
    if (const auto *child = attempt.findChild<const JobRun *>({}, Qt::FindDirectChildrenOnly))
        json.insert(u"child", write(*child));
    if (const auto *loop = dynamic_cast<const LoopWork *>(attempt.work())) {
        json.insert(u"iterations", arrayOf(loop->iterations(), [](const TaskAttempts *iteration) {
                        return arrayOf(iteration->attempts(), [](const TaskRun *inner) { return write(*inner); });
                    }));
    }
    return json;
}

JobRun &StoredRun::read(const QJsonObject &json, Scheduler &scheduler, const Sandbox &sandbox, Run *caller)
{
    const QJsonValue trigger = json[u"trigger"];
    const RunRequest request{
        .jobParameters = toTextMap(json[u"job_parameters"]),
        .caller = caller,
        .trigger = {trigger[u"type"].toString(), trigger[u"time_ms"].toInteger(), toTextMap(trigger[u"values"])},
        .legacyParameters = json[u"legacy_parameters"].toObject(),
        .performanceTarget = json[u"performance_target"].toString()};
    // Create the run without tasks, so that its attempts are restored in their original order.
    auto &run = *new JobRun(scheduler, {.sandbox = sandbox}, request);
    run.m_stored = readStoredJob(json[u"job"].toObject(), sandbox);
    run.m_createdMs = json[u"created_ms"].toInteger();
    run.m_repairParameters = toTextMap(json[u"repair_parameters"]);
    run.m_only = toTextList(json[u"only"]);
    for (const QString &key : toTextList(json[u"unselected"]))
        run.m_unselected.insert(key);
    run.m_endedRounds = readList(json[u"rounds"], readRound);
    if (!run.m_endedRounds.isEmpty())
        run.m_round = run.m_endedRounds.takeLast();
    readProgress(json[u"progress"], run);
    for (const QJsonValue attempt : json[u"attempts"].toArray()) {
        const Task task = readTask(attempt[u"task"]);
        if (run.m_tasks.contains(task.key))
            run.m_tasks[task.key]->reopen(task);
        else
            run.addTask(task);
        read(attempt, *run.m_tasks[task.key]);
    }
    return run;
}

void StoredRun::read(const QJsonValue &json, TaskAttempts &attempts)
{
    TaskRun &attempt = *attempts.m_attempts.last();
    attempts.m_begun = true;
    readProgress(json[u"progress"], attempt);
    attempt.m_firstAttemptId = attempts.m_attempts.first()->id();
    attempt.m_resolvedTask = readOptional(json[u"resolved_task"], readTask);
    attempt.m_results = readResults(json[u"results"]);
    if (json[u"child"].isObject())
        read(json[u"child"].toObject(), attempt.scheduler(), attempt.jobRun().stored().sandbox, &attempt);
    if (!json[u"iterations"].isArray() || !attempt.task().body)
        return;
    QList<TaskAttempts *> iterations;
    for (const QJsonValue iteration : json[u"iterations"].toArray()) {
        iterations.append(new TaskAttempts(attempt.jobRun(), attempt, *attempt.task().body));
        for (const QJsonValue inner : iteration.toArray()) {
            if (iterations.last()->hasBegun())
                iterations.last()->addAttempt();
            read(inner, *iterations.last());
        }
    }
    attempt.m_work = std::make_unique<LoopWork>(attempt, iterations);
}

void StoredRun::readProgress(const QJsonValue &json, Run &run)
{
    run.m_id = run.scheduler().renumberRun(run, json[u"id"].toInteger());
    run.m_status = readEnding(json[u"ending"]);
    run.m_endMs = json[u"end_ms"].toInteger();
    run.m_setupMs = json[u"setup_ms"].toInteger();
    const qint64 startMs = json[u"start_ms"].toInteger();
    run.m_startMs = startMs == 0 ? run.m_endMs : startMs;
    if (hasEnded(run.state()))
        return;
    if (startMs == 0 && qobject_cast<TaskRun *>(&run))
        run.m_status = {State::UpstreamCanceled, u"The run ended before this task started."_s};
    else
        run.m_status = {State::Failed, u"The local workspace stopped during this run."_s, u"INTERNAL_ERROR"_s};
}

} // namespace flowbench
