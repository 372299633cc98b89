#include "core/run/client/polled_attempt.h"

#include "core/run/client/attempts.h"
#include "core/run/client/dbt_archive.h"
#include "core/run/client/jobs_client.h"
#include "core/run/client/known_values.h"
#include "core/run/client/notebook_model.h"
#include "core/run/client/responses.h"
#include "core/model/jobs/parameters.h"

namespace flowbench {

TaskRecord PolledAttempt::read(const QJsonObject &entry, const Context &context)
{
    m_task = Task::fromSettings(entry);
    m_entry = readTaskEntry(entry);
    m_entry.runId = entry[u"run_id"].toInteger();
    m_wantsCells = context.wantsCells;
    if (context.isOver && !hasEnded(m_entry.state))
        m_entry.state = State::Unknown;
    if (m_entry.state == State::Unknown)
        m_entry.message = Tr::tr("The workspace left it in a state that tells no result: %1.").arg(stateAsGiven(entry));
    TaskRecord task = m_entry;
    if (!hasStarted(task))
        return task;

    const QJsonValue foreseen = foreseenParameters(m_task, context.jobParameters);
    m_needsParameters = hasReferences(foreseen) || (!foreseen.isUndefined() && !context.legacyParameters.isEmpty());
    task.parameters = m_needsParameters ? m_received : foreseen;
    if (m_received.isObject() && receivesJobParameters(m_task)) {
        TextMap merged = toTextMap(m_received);
        for (const auto &[name, value] : context.jobParameters.asKeyValueRange()) {
            if (!hasReferences(value))
                merged.insert(name, value);
        }
        task.parameters = toJsonObject(merged);
    }
    if (task.type == u"dbt" && context.legacyParameters.contains(u"dbt_commands"))
        task.parameters = context.legacyParameters[u"dbt_commands"];
    if (const QJsonObject body = m_task.kindSettings(); m_needsParameters)
        task.input = inputAmong(ownParameters(task.type, body), m_received);

    task.output = m_fetched.output;
    task.logs = m_fetched.logs;
    task.cells = m_fetched.cells;
    task.sql = m_fetched.sql;
    task.alertState = m_fetched.alertState;
    task.dbt = m_fetched.dbt;
    task.pipeline = m_fetched.pipeline;
    if (countsAsFailure(task.state))
        task.error = m_fetched.error.value_or(TaskError{{}, task.message});
    return task;
}

bool PolledAttempt::hasOutput() const
{
    const QString &type = m_entry.type;
    if (type == u"for_each" || type == u"pipeline")
        return false;
    if (countsAsFailure(m_entry.state))
        return true;
    return type == u"run_job" ? m_childRunId == 0
                              : type != u"condition" && type != u"spark_submit" && type != u"power_bi";
}

QList<PolledAttempt::Part> PolledAttempt::wanted() const
{
    QList<Part> parts;
    if (m_entry.runId == 0 || !hasStarted(m_entry) || m_entry.state == State::Pending)
        return parts;
    const bool isOver = hasEnded(m_entry.state);
    if (isOver && hasOutput())
        parts.append(Part::Output);
    if (!isOver && m_task.isRunJob() && m_childRunId == 0)
        parts.append(Part::ChildId);
    if (m_entry.type == u"pipeline")
        parts.append(Part::Update);
    // The output names the exit value, which the export does not tell from printed text.
    if (isOver && m_entry.type == u"notebook" && m_wantsCells && m_settled.contains(Part::Output))
        parts.append(Part::Cells);
    if (isOver && m_needsParameters)
        parts.append(Part::Parameters);
    parts.removeIf([this](Part part) { return m_settled.contains(part); });
    return parts;
}

Result<bool> PolledAttempt::fetch(RestClient &rest, Part part, bool isLastTry)
{
    const auto done = [] { return true; };
    const Result<bool> isDone = part == Part::Output       ? fetchOutput(rest).map(done)
                                : part == Part::Parameters ? fetchParameters(rest).map(done)
                                : part == Part::Cells      ? fetchCells(rest).map(done)
                                : part == Part::Update     ? fetchUpdate(rest, isLastTry)
                                                           : fetchChildId(rest);
    if (isDone.value_or(false))
        m_settled.append(part);
    return isDone;
}

bool PolledAttempt::giveUp(Part part, const Error &cause)
{
    m_settled.append(part);
    const bool isAbsent = cause.kind == Error::Kind::NotFound || cause.kind == Error::Kind::BadInput;
    // A pipeline task can fail without an update, however long it took.
    const bool gotToRun = part != Part::Update && m_task.settings.value(u"execution_duration").toInteger() > 0;
    return !isAbsent || gotToRun || !countsAsFailure(m_entry.state);
}

Result<> PolledAttempt::fetchOutput(RestClient &rest)
{
    const JsonResult output = JobsClient(rest).output(m_entry.runId);
    if (!output)
        return fail(output.error());
    m_fetched.state = m_entry.state;
    addTaskOutput(m_fetched, *output);
    if (output->value(u"notebook_output")[u"truncated"].toBool() || output->value(u"logs_truncated").toBool())
        m_warnings.append(Tr::tr("Databricks keeps only 5 MB of its output."));
    m_childRunId = output->value(u"run_job_output")[u"run_id"].toInteger(m_childRunId);

    const QJsonValue dbt = output->value(u"dbt_output");
    if (dbt.isObject()) {
        const QString project = m_task.kindSettings().value(u"project_directory").toString();
        return readDbtArchive(rest, dbt, project)
            .map([this](const DbtResult &result) {
                m_fetched.dbt = result;
                // After a command that failed before its first node, the results are those of the command before it.
                m_fetched.dbt->allPassed &= m_entry.state == State::Success;
            })
            .map_error([](const Error &error) {
                // The next try gets a new link.
                const bool mayPass = error.kind == Error::Kind::Network || error.kind == Error::Kind::Unauthorized;
                return error.kind == Error::Kind::Cancelled
                           ? error
                           : Error{mayPass ? Error::Kind::Unavailable : Error::Kind::Io,
                                   Tr::tr("The archive of dbt's results: %1").arg(error.message)};
            });
    }
    // What a success of these kinds always gives.
    const QString &type = m_entry.type;
    const bool isLacking = output->isEmpty() || type == u"dbt" || (type == u"run_job" && m_childRunId == 0)
                           || (type == u"alert" && !m_fetched.alertState);
    if (isLacking && m_entry.state == State::Success)
        return fail(Error::Kind::Unavailable, Tr::tr("The workspace's answer lacks it."));
    return {};
}

Result<> PolledAttempt::fetchParameters(RestClient &rest)
{
    return JobsClient(rest).run(m_entry.runId, true).and_then([this](const QJsonObject &run) -> Result<> {
        TaskRecord resolved{m_entry.type};
        addResolvedValues(resolved, run[u"tasks"][0][u"resolved_values"]);
        m_received = resolved.parameters;
        // A task fails without any when a reference has no value.
        if (m_received.isUndefined() && m_entry.state == State::Success)
            return fail(Error::Kind::Unavailable, Tr::tr("The workspace's answer lacks them."));
        return {};
    });
}

Result<> PolledAttempt::fetchCells(RestClient &rest)
{
    return rest.get(u"/api/2.2/jobs/runs/export"_s, {{u"run_id"_s, QString::number(m_entry.runId)}})
        .and_then([this](const QJsonObject &exported) { return readExportedCells(exported, m_fetched.output); })
        .map([this](const QList<Cell> &cells) {
            m_fetched.cells = cells;
            for (const Cell &cell : cells)
                m_fetched.logs += cell.printed;
        });
}

Result<bool> PolledAttempt::fetchUpdate(RestClient &rest, bool isLastTry)
{
    TaskRecord task = m_entry;
    task.error = TaskError{{}, task.message};
    const QString pipelineId = m_task.kindSettings().value(u"pipeline_id").toString();
    return m_update.refresh(rest, pipelineId, task).map([&](const QStringList &warnings) {
        m_fetched.pipeline = task.pipeline;
        m_fetched.error = task.error;
        m_warnings += warnings;
        // The update may be seen to end a little after its task.
        return hasEnded(task.state) && (isLastTry || (task.pipeline && hasUpdateEnded(task.pipeline->state)));
    });
}

Result<bool> PolledAttempt::fetchChildId(RestClient &rest)
{
    // Whether a task that runs has an output is not documented, so the two ways take turns.
    if (!std::exchange(m_asksForChildByList, !m_asksForChildByList)) {
        return JobsClient(rest).output(m_entry.runId).map([this](const QJsonObject &output) {
            m_childRunId = output[u"run_job_output"][u"run_id"].toInteger();
            return m_childRunId != 0;
        });
    }
    const TextMap query{{u"job_id"_s, plainText(m_task.kindSettings().value(u"job_id"))},
                        {u"active_only"_s, u"true"_s}};
    return rest.get(u"/api/2.2/jobs/runs/list"_s, query).map([this](const QJsonObject &listing) {
        for (const QJsonValue run : listing[u"runs"].toArray()) {
            if (run[u"trigger_info"][u"run_id"].toInteger() == m_entry.runId)
                m_childRunId = run[u"run_id"].toInteger();
        }
        return m_childRunId != 0;
    });
}

} // namespace flowbench
