#include "core/workspace/api/run_json.h"

#include "core/model/jobs/parameters.h"
#include "core/workspace/api/run_page.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_attempts.h"
#include "core/workspace/scheduler/task_run.h"
#include "core/workspace/scheduler/tasks/loop_work.h"
#include "core/workspace/scheduler/tasks/redactor.h"

#include <QFileInfo>

namespace flowbench {
namespace {

/// The input for a run's `state` and `status` JSON.
struct Progress {
    StateDetails ending;
    std::optional<int> attemptNumber; ///< Unset for a job run.
};

Progress progressOf(const Run &run)
{
    const auto *attempt = qobject_cast<const TaskRun *>(&run);
    return {{run.state(), run.message(), run.terminationCode()},
            attempt ? std::optional(attempt->attemptNumber()) : std::nullopt};
}

QString lifeCycleState(const Progress &progress)
{
    const State state = progress.ending.state;
    if (state == State::Waiting)
        return !progress.attemptNumber       ? u"QUEUED"_s
               : *progress.attemptNumber > 0 ? u"WAITING_FOR_RETRY"_s
                                             : u"BLOCKED"_s;
    if (!hasEnded(state))
        return stateName(state);
    if (wasSkipped(state))
        return u"SKIPPED"_s;
    return !progress.attemptNumber && state == State::Failed ? u"INTERNAL_ERROR"_s : u"TERMINATED"_s;
}

QJsonObject stateJson(const Progress &progress)
{
    const auto &[state, message, code] = progress.ending;
    QJsonObject json{{u"life_cycle_state"_s, lifeCycleState(progress)},
                     {u"state_message"_s, message},
                     {u"user_cancelled_or_timedout"_s, state == State::Canceled || state == State::TimedOut}};
    if (lifeCycleState(progress) == u"QUEUED")
        json.insert(u"queue_reason", message);
    if (code == u"MAX_CONCURRENT_RUNS_EXCEEDED")
        json.insert(u"result_state", u"MAXIMUM_CONCURRENT_RUNS_REACHED"_s);
    else if (hasEnded(state) && state != State::Skipped)
        json.insert(u"result_state", stateName(state));
    return json;
}

QJsonObject statusJson(const Progress &progress)
{
    const auto &[state, message, code] = progress.ending;
    if (!hasEnded(state)) {
        const QString lifeCycle = lifeCycleState(progress);
        if (lifeCycle == u"QUEUED") {
            const QJsonObject details{{u"code"_s, u"MAX_CONCURRENT_RUNS_REACHED"_s}, {u"message"_s, message}};
            return {{u"state"_s, lifeCycle}, {u"queue_details"_s, details}};
        }
        return {{u"state"_s, lifeCycle == u"WAITING_FOR_RETRY" ? u"WAITING"_s : lifeCycle}};
    }
    const bool usersFault = state == State::Failed || state == State::Skipped;
    const QString type = code == u"INTERNAL_ERROR" ? code : usersFault ? u"CLIENT_ERROR"_s : u"SUCCESS"_s;
    return {{u"state"_s, u"TERMINATED"_s},
            {u"termination_details"_s, QJsonObject{{u"code"_s, code}, {u"type"_s, type}, {u"message"_s, message}}}};
}

QJsonObject roundJson(const RunRound &round)
{
    QJsonObject json{{u"type"_s, round.repairId == 0 ? u"ORIGINAL"_s : u"REPAIR"_s},
                     {u"start_time"_s, round.startMs},
                     {u"end_time"_s, round.endMs},
                     {u"state"_s, stateJson({round.ending})},
                     {u"status"_s, statusJson({round.ending})},
                     {u"task_run_ids"_s, arrayOf(round.taskRunIds, std::identity())}};
    if (round.repairId != 0)
        json.insert(u"id", round.repairId);
    return json;
}

qint64 durationOf(const Run &run)
{
    return hasEnded(run.state()) ? run.endMs() - run.startMs() : 0;
}

/// Adds the id, state and timing fields that job runs, task runs and entries of `tasks` share.
QJsonObject withProgress(QJsonObject object, const Run &run, const JobRun &jobRun)
{
    object.insert(u"run_id", run.id());
    object.insert(u"run_page_url", runPageUrl(run));
    object.insert(u"state", stateJson(progressOf(run)));
    object.insert(u"status", statusJson(progressOf(run)));
    object.insert(u"start_time", run.startMs());
    object.insert(u"end_time", run.endMs());
    object.insert(u"setup_duration", run.setupMs());
    object.insert(u"execution_duration", &run == &jobRun && jobRun.stored().job.tasks().size() > 1
                                             ? 0
                                             : std::max<qint64>(durationOf(run) - run.setupMs(), 0));
    object.insert(u"cleanup_duration", 0);
    return object;
}

QJsonObject runHeader(const Run &run, const JobRun &jobRun)
{
    const StoredJob &stored = jobRun.stored();
    TextMap undeclared = jobRun.overriddenParameters();
    QJsonArray parameters;
    for (const JobParameter &parameter : stored.job.parameters()) {
        QJsonObject entry{{u"name"_s, parameter.name}, {u"default"_s, parameter.defaultValue}};
        if (undeclared.contains(parameter.name))
            entry.insert(u"value", undeclared.take(parameter.name));
        parameters.append(entry);
    }
    for (const auto &[name, value] : undeclared.asKeyValueRange())
        parameters.append(QJsonObject{{u"name"_s, name}, {u"value"_s, value}});

    QJsonObject header{{u"job_id"_s, stored.id},
                       {u"job_run_id"_s, jobRun.id()},
                       {u"number_in_job"_s, run.id()},
                       {u"original_attempt_run_id"_s, run.id()},
                       {u"creator_user_name"_s, stored.sandbox.user},
                       {u"run_name"_s, stored.job.name()},
                       {u"run_type"_s, jobRun.type()},
                       {u"format"_s, stored.job.settings()[u"format"].toString(u"MULTI_TASK"_s)},
                       {u"trigger"_s, jobRun.trigger().type.toUpper()}};
    if (!parameters.isEmpty())
        header.insert(u"job_parameters", parameters);
    if (!jobRun.legacyParameters().isEmpty())
        header.insert(u"overriding_parameters", jobRun.legacyParameters());
    return withProgress(header, run, jobRun);
}

QList<TaskAttempts *> iterationsOf(const TaskRun &run)
{
    const auto *loop = dynamic_cast<const LoopWork *>(run.work());
    return loop ? loop->iterations() : QList<TaskAttempts *>();
}

QJsonObject loopStatsJson(const QList<TaskAttempts *> &iterations)
{
    int scheduled = 0;
    int completed = 0;
    int succeeded = 0;
    QMap<std::pair<QString, QString>, int> errors;
    for (const TaskAttempts *iteration : iterations) {
        const TaskRun &latest = iteration->latest();
        const bool started = iteration->hasBegun() && !wasSkipped(latest.state());
        scheduled += started ? 1 : 0;
        completed += started && hasEnded(latest.state()) ? 1 : 0;
        succeeded += latest.state() == State::Success ? 1 : 0;
        if (started && countsAsFailure(latest.state()))
            ++errors[{latest.message(), latest.facts().errorCode}];
    }
    QJsonArray errorStats;
    for (const auto &[error, count] : errors.asKeyValueRange()) {
        errorStats.append(QJsonObject{
            {u"count"_s, count}, {u"error_message"_s, error.first}, {u"termination_category"_s, error.second}});
    }
    return {{u"error_message_stats"_s, errorStats},
            {u"task_run_stats"_s, QJsonObject{{u"total_iterations"_s, iterations.size()},
                                              {u"scheduled_iterations"_s, scheduled},
                                              {u"active_iterations"_s, scheduled - completed},
                                              {u"completed_iterations"_s, completed},
                                              {u"succeeded_iterations"_s, succeeded},
                                              {u"failed_iterations"_s, completed - succeeded}}}};
}

QJsonObject taskEntry(const TaskRun &run)
{
    const Task &task = run.task();
    QJsonObject entry = task.settings;
    entry.remove(u"disabled");
    entry.insert(u"run_if", runIfName(task.runIf));
    entry.insert(u"attempt_number", run.attemptNumber());
    editObject(entry, task.kindKey(), [&](QJsonObject &kind) {
        if (run.results().outcome)
            kind.insert(u"outcome", plainText(*run.results().outcome));
        if (task.isLoop() && run.work())
            kind.insert(u"stats", loopStatsJson(iterationsOf(run)));
    });
    return withProgress(entry, run, run.jobRun());
}

QJsonObject resolvedValuesJson(const Task &resolved)
{
    const TaskTraits &traits = resolved.traits();
    const QJsonObject kind = resolved.kindSettings();
    QJsonObject values;
    for (const QString &field : {traits.namedParameters, traits.positionalParameters, u"left"_s, u"right"_s})
        values.insert(field, kind[field]);
    return {{resolved.kindKey(), values}};
}

/// Only one page's entries are built, since a loop may have thousands.
void addPage(QJsonObject &object, const QString &key, const QList<TaskRun *> &runs, const Page &page)
{
    QJsonArray entries;
    for (const TaskRun *run : runs.mid(page.offset, page.size))
        entries.append(taskEntry(*run));
    if (!entries.isEmpty())
        object.insert(key, entries);
    if (runs.size() - page.size > page.offset)
        object.insert(u"next_page_token", QString::number(page.offset + page.size));
}

QJsonObject attemptAsRun(const TaskRun &run, const QJsonObject &entry)
{
    QJsonObject object = runHeader(run, run.jobRun());
    object.insert(u"run_name", run.task().key);
    object.insert(u"original_attempt_run_id", run.firstAttemptId());
    object.insert(u"tasks", QJsonArray{entry});
    if (run.attemptNumber() > 0)
        object.insert(u"trigger", u"RETRY"_s);
    return object;
}

/// As on Databricks, only a task that runs a SQL file returns its rows.
QJsonObject sqlOutputJson(const TaskRun &run)
{
    const AttemptResults &results = run.results();
    const QJsonObject kind = run.task().kindSettings();
    QJsonObject output{{u"warehouse_id"_s, kind[u"warehouse_id"].toString()}};
    if (results.alertState) {
        output.insert(u"alert_state", *results.alertState);
        return {{u"alert_output"_s, output}};
    }
    output.insert(u"query_text", results.sql->queryText);
    if (kind.contains(u"query"))
        return {{u"query_output"_s, output}};
    output.insert(u"query_result",
                  queryResultJson(Redactor(run.jobRun().stored().sandbox).redacted(results.sql->table)));
    return {{u"file_output"_s, output}};
}

void addKindOutput(QJsonObject &output, const TaskRun &run, const DbtArtifacts &artifacts)
{
    const AttemptResults &results = run.results();
    const TaskKind kind = run.task().kind;
    if (kind == TaskKind::Notebook) {
        output.insert(u"notebook_output", results.output
                                              ? QJsonObject{{u"result"_s, *results.output}, {u"truncated"_s, false}}
                                              : QJsonObject());
    } else if (traitsOf(kind).logs == TaskTraits::Logs::InOutput && hasEnded(run.state())) {
        output.insert(u"logs", results.detail.logs);
        output.insert(u"logs_truncated", results.logsTruncated);
        if (kind == TaskKind::Dbt && QFileInfo::exists(run.jobRun().stored().sandbox.dbtArtifactFolder(run.id())))
            output.insert(u"dbt_output", QJsonObject{{u"artifacts_link"_s, artifacts.linkFor(run)}});
    } else if (kind == TaskKind::Alert && results.alertState) {
        output.insert(u"alert_output", QJsonObject{{u"alert_state"_s, *results.alertState}});
    } else if (results.sql || results.alertState) {
        output.insert(u"sql_output", sqlOutputJson(run));
    } else if (results.childRunId != 0) {
        output.insert(u"run_job_output", QJsonObject{{u"run_id"_s, results.childRunId}});
    }
}

} // namespace

QJsonObject jobRunSummaryJson(const JobRun &run)
{
    QJsonObject object = runHeader(run, run);
    object.insert(u"run_duration", durationOf(run));
    object.insert(u"start_time", run.shownStartMs());
    object.insert(u"effective_performance_target", run.performanceTarget());
    object.insert(u"queue_duration", std::max<qint64>(0, run.startMs() - run.createdMs()));
    for (const QString &key : {u"schedule"_s, u"git_source"_s, u"description"_s})
        object.insert(key, run.stored().job.settings()[key]);
    if (run.outerRun())
        object.insert(u"trigger_info", QJsonObject{{u"run_id"_s, run.outerRun()->id()}});
    return object;
}

QJsonObject jobRunJson(const JobRun &run, const Page &page, bool withHistory)
{
    QJsonObject object = jobRunSummaryJson(run);
    for (const QString &key : {u"job_clusters"_s, u"environments"_s})
        object.insert(key, run.stored().job.settings()[key]);
    if (withHistory)
        object.insert(u"repair_history", arrayOf(run.rounds(), roundJson));
    object = page.cut(object, {u"job_parameters"_s, u"job_clusters"_s, u"repair_history"_s});
    addPage(object, u"tasks"_s, run.taskRuns(), page);
    return object;
}

QJsonObject asStillRunning(QJsonObject run)
{
    run.insert(u"state", stateJson({{State::Running}}));
    run.insert(u"status", statusJson({{State::Running}}));
    run.insert(u"end_time", 0);
    return run;
}

QJsonObject taskRunJson(const TaskRun &run, const Page &page, bool withResolvedValues)
{
    QJsonObject entry = taskEntry(run);
    if (withResolvedValues && run.resolvedTask())
        entry.insert(u"resolved_values",
                     Redactor(run.jobRun().stored().sandbox).redactedTexts(resolvedValuesJson(*run.resolvedTask())));
    QJsonObject object = attemptAsRun(run, entry);
    QList<TaskRun *> iterations;
    for (const TaskAttempts *iteration : iterationsOf(run))
        iterations += iteration->attempts();
    addPage(object, u"iterations"_s, iterations, page);
    return object;
}

QJsonObject outputJson(const TaskRun &run, const DbtArtifacts &artifacts)
{
    QJsonObject output{{u"metadata"_s, attemptAsRun(run, taskEntry(run))}};
    if (run.state() == State::UpstreamFailed || run.state() == State::UpstreamCanceled) {
        output.insert(u"error", u"Run result unavailable: The task was skipped because not all its dependencies were "
                                "executed and succeeded."_s);
    } else if (wasSkipped(run.state())) {
        output.insert(u"info", run.message());
    } else {
        addKindOutput(output, run, artifacts);
        if (const QString &standIn = run.results().detail.standIn; !standIn.isEmpty())
            output.insert(u"info", standIn);
    }
    const std::optional<TaskError> &error = run.results().detail.error;
    if (run.task().kind == TaskKind::Pipeline && hasEnded(run.state()) && !wasSkipped(run.state())) {
        output.insert(u"error", u"Please refer to the logs for this pipeline in the pipelines page."_s);
    } else if (error && (run.task().kind != TaskKind::Alert || !run.results().alertState)) {
        output.insert(u"error", errorSummary(*error));
        output.insert(u"error_trace", error->trace);
    }
    return output;
}

} // namespace flowbench
