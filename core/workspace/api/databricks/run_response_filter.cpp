#include "core/workspace/api/databricks/run_response_filter.h"

#include "core/workspace/api/databricks/ipython_trace.h"
#include "core/workspace/api/notebook_export.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {
namespace {

void showAs(QJsonObject &run, const QString &lifeCycle)
{
    const QString message = lifeCycle == u"PENDING" ? u"Waiting for cluster"_s : QString();
    run.insert(u"state", QJsonObject{{u"life_cycle_state"_s, lifeCycle},
                                     {u"state_message"_s, message},
                                     {u"user_cancelled_or_timedout"_s, false}});
    run.insert(u"status", QJsonObject{{u"state"_s, lifeCycle}});
    run.insert(u"end_time", 0);
    run.insert(u"execution_duration", 0);
    run.remove(u"run_duration");
    if (run.contains(u"condition_task"))
        editObject(run, u"condition_task"_s, [](QJsonObject &condition) { condition.remove(u"outcome"); });
}

const TaskRun *attemptFor(const Scheduler &scheduler, qint64 runId)
{
    const Run *run = scheduler.runForId(runId).value_or(nullptr);
    const auto *singleTask = qobject_cast<const JobRun *>(run);
    return singleTask ? singleTask->taskRuns().last() : qobject_cast<const TaskRun *>(run);
}

/// Strips the precision and the element types from each column's type, as Databricks does.
void shortenTypes(QJsonObject &result)
{
    const auto shortened = [](const QJsonValue &given) {
        QJsonObject column = given.toObject();
        column.insert(u"type", given[u"type"].toString().section(u'(', 0, 0).section(u'<', 0, 0));
        return column;
    };
    result.insert(u"columns", arrayOf(readList(result.value(u"columns"), shortened), std::identity()));
}

} // namespace

bool RunResponseFilter::showsAsEnded(const TaskRun &run) const
{
    return hasEnded(run.state()) && run.endMs() <= m_shownMs;
}

QJsonObject RunResponseFilter::delayed(QJsonObject json, qint64 jobId) const
{
    json.insert(u"run_page_url", u"%1/?o=0#job/%2/run/%3"_s.arg(m_scheduler.workspaceUrl(), QString::number(jobId),
                                                                plainText(json.value(u"run_id"))));
    const QString lifeCycle = json.value(u"state")[u"life_cycle_state"].toString();
    const bool isStarting = json.value(u"start_time").toInteger() > m_shownMs;
    const bool isEnding = json.value(u"end_time").toInteger() > m_shownMs;
    if (isEnding && lifeCycle == u"SKIPPED")
        showAs(json, u"BLOCKED"_s);
    else if (lifeCycle == u"PENDING" || (isStarting && (isEnding || lifeCycle == u"RUNNING")))
        showAs(json, u"PENDING"_s);
    else if (isEnding)
        showAs(json, u"TERMINATING"_s);
    return json;
}

QJsonObject RunResponseFilter::run(QJsonObject json) const
{
    const qint64 jobId = json.value(u"job_id").toInteger();
    for (const QString &key : {u"tasks"_s, u"iterations"_s}) {
        QList<QJsonObject> entries =
            readList(json.value(key), [&](const QJsonValue &entry) { return delayed(entry.toObject(), jobId); });
        // Run ids are random, so sorting by them may put a retry before the first attempt.
        if (key == u"tasks")
            std::ranges::sort(entries, {}, [](const QJsonObject &entry) { return entry[u"run_id"].toInteger(); });
        if (!entries.isEmpty())
            json.insert(key, arrayOf(entries, std::identity()));
    }
    return delayed(json, jobId);
}

QJsonObject RunResponseFilter::output(QJsonObject json) const
{
    QJsonObject metadata = run(json.value(u"metadata").toObject());
    QJsonObject task = metadata.value(u"tasks")[0].toObject();
    task.remove(u"depends_on");
    task.remove(u"run_if");
    metadata.insert(u"tasks", QJsonArray{task});
    const TaskRun &attempt = *attemptFor(m_scheduler, metadata.value(u"run_id").toInteger());
    if (!showsAsEnded(attempt) || (attempt.task().isLoop() && !wasSkipped(attempt.state())))
        return {{u"metadata"_s, metadata}};

    json.insert(u"metadata", metadata);
    if (const std::optional<TaskError> &error = attempt.results().detail.error; error && json.contains(u"error_trace"))
        json.insert(u"error_trace", ipythonTrace(*error, attempt));
    if (json.contains(u"dbt_output")) {
        editObject(json, u"dbt_output"_s, [](QJsonObject &dbt) {
            dbt.insert(u"artifacts_headers", QJsonObject{{artifactsHeader.toString(), u"2021-08-06"_s}});
        });
    }
    if (json.value(u"sql_output")[u"file_output"].isObject()) {
        editObject(json, u"sql_output"_s, [](QJsonObject &sql) {
            editObject(sql, u"file_output"_s, [](QJsonObject &file) {
                editObject(file, u"query_result"_s, [](QJsonObject &result) {
                    result.remove(u"row_count");
                    shortenTypes(result);
                });
            });
        });
    }
    return json;
}

ApiResult RunResponseFilter::exported(qint64 runId, const QJsonObject &json) const
{
    const TaskRun &attempt = *attemptFor(m_scheduler, runId);
    if (!showsAsEnded(attempt))
        return fail({.message = u"Run %1 has not ended."_s.arg(runId), .code = u"INVALID_STATE"_s});
    QJsonObject view = json[u"views"][0].toObject();
    if (view.isEmpty())
        return json;
    const QString script =
        notebookModelScript(attempt, [&](const TaskError &error) { return ipythonTrace(error, attempt); });
    view.insert(u"content", u"<!DOCTYPE html>\n<html><head>%1</head><body></body></html>\n"_s.arg(script));
    return QJsonObject{{u"views"_s, QJsonArray{view}}};
}

} // namespace flowbench
