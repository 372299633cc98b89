#include "core/run/client/responses.h"

#include "core/model/jobs/parameters.h"
#include "core/results/record/wire_json.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr qsizetype maxErrorCharacters = 2000;

QString errorMessage(int status, const QByteArray &body, const QJsonValue &json)
{
    for (const char16_t *key : {u"message", u"error", u"detail"}) {
        if (const QString message = json[QStringView(key)].toString(); !message.isEmpty())
            return message;
    }
    const QString text = QString::fromUtf8(body).trimmed();
    for (const QString &tag : {u"pre"_s, u"title"_s}) {
        const QRegularExpression element(u"(?is)<%1>(.*?)</%1>"_s.arg(tag));
        if (const QRegularExpressionMatch match = element.match(text); match.hasMatch())
            return match.captured(1).trimmed();
    }
    return text.isEmpty() ? Tr::tr("The workspace answered with status %1.").arg(status)
                          : text.left(maxErrorCharacters);
}

Error::Kind errorKind(int status, const QString &code, const QString &message)
{
    // A missing job or run can also arrive as a 400.
    static const QRegularExpression missing(uR"(^(Job|Run):? \d+ .*(does not|doesn't) exist)"_s);
    if (status == 404 || code == u"RESOURCE_DOES_NOT_EXIST" || message.contains(missing))
        return Error::Kind::NotFound;
    if (status == 401 || status == 403)
        return Error::Kind::Unauthorized;
    if (status == 409)
        return Error::Kind::Conflict;
    return status == 400 ? Error::Kind::BadInput : Error::Kind::Network;
}

QString withoutColours(QString text)
{
    static const QRegularExpression colourCode(u"\x1b\\[[0-9;]*[A-Za-z]"_s);
    return text.remove(colourCode);
}

QString stateMessage(const QJsonValue &run)
{
    return run[u"state"][u"state_message"].toString(run[u"status"][u"termination_details"][u"message"].toString());
}

bool isOver(const QJsonValue &run)
{
    const QString lifeCycle = run[u"state"][u"life_cycle_state"].toString();
    return run[u"status"][u"state"].toString() == u"TERMINATED" || lifeCycle == u"TERMINATED" || lifeCycle == u"SKIPPED"
           || lifeCycle == u"INTERNAL_ERROR";
}

/// Returns the state of an active run; nullopt if it has ended or its state is unknown to this version.
std::optional<State> progressOf(const QJsonValue &run)
{
    for (const QString &name : {run[u"state"][u"life_cycle_state"].toString(), run[u"status"][u"state"].toString()}) {
        if (name == u"BLOCKED" || name == u"WAITING_FOR_RETRY" || name == u"WAITING")
            return State::Waiting;
        if (name == u"QUEUED" || name == u"PENDING")
            return State::Pending;
        if (name == u"RUNNING" || name == u"TERMINATING")
            return State::Running;
    }
    return std::nullopt;
}

qint64 durationOf(const QJsonValue &run)
{
    const qint64 end = run[u"end_time"].toInteger();
    return end > 0 ? end - run[u"start_time"].toInteger() : 0;
}

} // namespace

Result<QJsonObject> readResponse(int status, const QByteArray &body)
{
    const Result<QJsonValue> json = body.trimmed().isEmpty() ? QJsonValue() : parseJson(body);
    if (status >= 200 && status < 300) {
        if (!json)
            return fail(Error::Kind::Network, Tr::tr("The workspace's answer is %1").arg(json.error().message));
        return json->toObject();
    }
    const QJsonValue fields = json.value_or(QJsonValue());
    const QString message = errorMessage(status, body, fields);
    const QString code = fields[u"error_code"].toString();
    return fail(Error{errorKind(status, code, message), message, {}, code});
}

bool hasUnknownProgress(const QJsonValue &run)
{
    return !progressOf(run) && !isOver(run);
}

State readState(const QJsonValue &run)
{
    // Only the deprecated `state` tells UPSTREAM_FAILED from EXCLUDED, or TIMEDOUT from FAILED.
    const QString lifeCycle = run[u"state"][u"life_cycle_state"].toString();
    const QString resultName = run[u"state"][u"result_state"].toString();
    if (!isOver(run)) {
        // A run with an end time or a result has ended, even if a newer API has an unknown name for its state.
        const bool looksEnded = run[u"end_time"].toInteger() > 0 || !resultName.isEmpty();
        return progressOf(run).value_or(looksEnded ? State::Unknown : State::Pending);
    }
    const std::optional<State> result = stateForName(resultName);
    if (result && hasEnded(*result))
        return *result;
    if (lifeCycle == u"INTERNAL_ERROR")
        return State::Failed;
    const bool hadNoTurn = resultName.isEmpty() || resultName == u"MAXIMUM_CONCURRENT_RUNS_REACHED";
    return lifeCycle == u"SKIPPED" && hadNoTurn ? State::Skipped : State::Unknown;
}

State readTaskState(const QJsonValue &entry)
{
    // When every task of a run is disabled, Databricks skips them all without a result.
    const State state = readState(entry);
    return state == State::Skipped ? State::Disabled : state;
}

QString stateAsGiven(const QJsonValue &run)
{
    QStringList names{run[u"status"][u"state"].toString(), run[u"state"][u"life_cycle_state"].toString(),
                      run[u"state"][u"result_state"].toString()};
    names.removeAll(QString());
    names.removeDuplicates();
    return names.join(u", ");
}

TaskError readTaskError(const QString &error, const QString &trace)
{
    static const QRegularExpression typed(uR"((?s)^(?:\w+\.)*(\w+):(?: (.*))?$)"_s);
    const QString text = withoutColours(error);
    const QRegularExpressionMatch match = typed.match(text);
    return {match.captured(1), match.hasMatch() ? match.captured(2) : text, withoutColours(trace)};
}

TaskRecord readTaskEntry(const QJsonObject &entry)
{
    const Task settings = Task::fromSettings(entry);
    const QJsonObject kind = settings.kindSettings();
    TaskRecord task{.type = settings.type, .state = readTaskState(entry), .message = stateMessage(entry)};
    if (task.state != State::Waiting && !wasSkipped(task.state)
        && entry[u"state"][u"life_cycle_state"] != u"SKIPPED"_s) {
        task.startedMs = entry[u"start_time"].toInteger();
        task.durationMs = durationOf(entry);
        task.setupMs = entry[u"setup_duration"].toInteger();
    }
    if (settings.body)
        task.bodyKey = settings.body->key;
    if (settings.isCondition() && kind.contains(u"outcome"))
        task.outcome = plainText(kind[u"outcome"]) == u"true";
    if (const QJsonValue stats = kind[u"stats"][u"task_run_stats"]; stats.isObject()) {
        task.stats = LoopStats{stats[u"total_iterations"].toInt(), stats[u"active_iterations"].toInt(),
                               stats[u"succeeded_iterations"].toInt(), stats[u"failed_iterations"].toInt()};
    }
    return task;
}

void addTaskOutput(TaskRecord &task, const QJsonObject &output)
{
    task.logs = output[u"logs"].toString();
    for (const QJsonValue &parent : {QJsonValue(output), output[u"clean_rooms_notebook_output"]}) {
        if (const QJsonValue result = parent[u"notebook_output"][u"result"]; result.isString())
            task.output = result.toString();
    }
    for (const QJsonValue &other : {output[u"dashboard_output"], output[u"sql_output"][u"dashboard_output"],
                                    output[u"dbt_platform_output"], output[u"dbt_cloud_output"]}) {
        if (!other.toObject().isEmpty())
            task.output = plainText(other);
    }
    if (const QJsonValue file = output[u"sql_output"][u"file_output"]; file.isObject())
        task.sql = SqlResult{readQueryResult(file[u"query_result"]), file[u"query_text"].toString()};
    for (const QJsonValue &alert : {output[u"alert_output"], output[u"sql_output"][u"alert_output"]}) {
        if (alert[u"alert_state"].isString())
            task.alertState = alert[u"alert_state"].toString();
    }
    // `error` alone never means failure: a pipeline task has one when it succeeds.
    if (const QString error = output[u"error"].toString(); !error.isEmpty() && countsAsFailure(task.state))
        task.error = readTaskError(error, output[u"error_trace"].toString());
}

void addResolvedValues(TaskRecord &task, const QJsonValue &resolvedValues)
{
    const QJsonValue kind = resolvedValues[task.type + u"_task"_s];
    if (kind.isObject())
        task.parameters = task.kind() == TaskKind::Condition ? kind : ownParameters(task.kind(), kind.toObject());
}

RunRecord readJobRun(const QJsonObject &run)
{
    RunRecord record{.name = run[u"run_name"].toString(),
                     .result = readState(run),
                     .message = stateMessage(run),
                     .startedMs = run[u"start_time"].toInteger(),
                     .durationMs = durationOf(run),
                     .jobId = run[u"job_id"].toInteger(),
                     .reportedStartMs = run[u"start_time"].toInteger()};
    for (const QJsonValue parameter : run[u"job_parameters"].toArray())
        record.parameters.insert(parameter[u"name"].toString(),
                                 parameter[u"value"].toString(parameter[u"default"].toString()));
    return record;
}

} // namespace flowbench
