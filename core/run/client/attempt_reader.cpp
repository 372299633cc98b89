#include "core/run/client/attempt_reader.h"

#include "core/model/jobs/parameters.h"
#include "core/run/client/attempts.h"
#include "core/run/client/dbt_archive.h"
#include "core/run/client/jobs_client.h"
#include "core/run/client/known_values.h"
#include "core/run/client/notebook_model.h"
#include "core/run/client/responses.h"

namespace flowbench {

TaskRecord AttemptReader::read(const QJsonObject &entry, const Context &context)
{
    m_task = Task::fromSettings(entry);
    m_entry = readTaskEntry(entry);
    m_entry.runId = entry[u"run_id"].toInteger();
    m_wantsCells = context.wantsCells;
    m_isIteration = context.isIteration;
    if (context.localRunId != 0 && !m_local)
        m_local.emplace();
    if (context.isOver && !hasEnded(m_entry.state))
        m_entry.state = State::Unknown;
    if (m_entry.state == State::Unknown)
        m_entry.message = Tr::tr("The workspace left it in a state that tells no result: %1.").arg(stateAsGiven(entry));
    TaskRecord task = m_entry;
    if (hasStarted(task)) {
        addParameters(task, context);
        task.output = m_fetched.output;
        task.logs = m_fetched.logs;
        task.cells = m_fetched.cells;
        task.sql = m_fetched.sql;
        task.alertState = m_fetched.alertState;
        task.dbt = m_fetched.dbt;
        task.pipeline = m_fetched.pipeline;
        task.error = countsAsFailure(task.state) ? m_fetched.error : std::nullopt;
    }
    if (m_local)
        m_local->applyTo(task, context.localRunId);
    if (!task.error && hasStarted(task) && countsAsFailure(task.state))
        task.error = TaskError{{}, task.message};
    return task;
}

void AttemptReader::addParameters(TaskRecord &task, const Context &context)
{
    if (m_local) {
        // Locally, always ask the workspace: a request is cheap, and its response has the secrets redacted.
        m_needsParameters = m_task.isCondition() || !ownParameters(m_task.kind, {}).isUndefined();
        task.parameters = m_received;
        return;
    }
    const QJsonValue foreseen = predictedParameters(m_task, context.jobParameters);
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
    if (task.kind() == TaskKind::Dbt && context.legacyParameters.contains(u"dbt_commands"))
        task.parameters = context.legacyParameters[u"dbt_commands"];
    if (const QJsonObject body = m_task.kindSettings(); m_needsParameters)
        task.input = inputAmong(ownParameters(task.kind(), body), m_received);
}

bool AttemptReader::hasOutput() const
{
    const TaskTraits::Output output = m_task.traits().output;
    if (countsAsFailure(m_entry.state))
        return output != TaskTraits::Output::Never;
    return output == TaskTraits::Output::Always && (!m_task.isRunJob() || m_childRunId == 0);
}

QList<AttemptReader::Part> AttemptReader::wanted() const
{
    QList<Part> parts;
    // An iteration has its input before it starts.
    if (m_local && (hasStarted(m_entry) || m_isIteration))
        parts.append(Part::LocalDetail);
    const bool isOver = hasEnded(m_entry.state);
    if (hasStarted(m_entry) && m_entry.state != State::Pending && !(m_local && m_local->latest().isReused)) {
        if (isOver && hasOutput())
            parts.append(Part::Output);
        if (!isOver && m_task.isRunJob() && m_childRunId == 0)
            parts.append(Part::ChildId);
        if (m_task.kind == TaskKind::Pipeline)
            parts.append(Part::Update);
        // Cells come after the output, whose exit value is needed to tell it from printed text in the export.
        if (!m_local && m_task.traits().logs == TaskTraits::Logs::InCells && m_wantsCells
            && m_settled.contains(Part::Output))
            parts.append(Part::Cells);
        if ((isOver || m_local) && m_needsParameters)
            parts.append(Part::Parameters);
    }
    parts.removeIf([this](Part part) { return m_settled.contains(part); });
    return parts;
}

Result<bool> AttemptReader::fetch(RestClient &rest, Part part, bool isLastTry)
{
    bool isDone = hasEnded(m_entry.state);
    switch (part) {
    case Part::LocalDetail:
        TRY(m_local->refresh(rest, m_entry));
        break;
    case Part::Output:
        TRY(fetchOutput(rest));
        break;
    case Part::Parameters:
        TRY(fetchParameters(rest));
        break;
    case Part::Cells:
        TRY(fetchCells(rest));
        break;
    case Part::Update:
        isDone = TRY(fetchUpdate(rest, isLastTry));
        break;
    case Part::ChildId:
        isDone = TRY(fetchChildId(rest));
        break;
    }
    if (isDone)
        m_settled.append(part);
    return isDone;
}

bool AttemptReader::giveUp(Part part, const Error &cause)
{
    m_settled.append(part);
    const bool isAbsent = cause.kind == Error::Kind::NotFound || cause.kind == Error::Kind::BadInput;
    // A pipeline task can fail without an update, however long it took.
    const bool gotToRun = part != Part::Update && m_task.settings.value(u"execution_duration").toInteger() > 0;
    return !isAbsent || gotToRun || !countsAsFailure(m_entry.state);
}

Result<> AttemptReader::fetchOutput(RestClient &rest)
{
    const QJsonObject output = TRY(JobsClient(rest).output(m_entry.runId));
    m_fetched.state = m_entry.state;
    addTaskOutput(m_fetched, output);
    if (!m_local
        && (output.value(u"notebook_output")[u"truncated"].toBool() || output.value(u"logs_truncated").toBool()))
        m_warnings.append(Tr::tr("Databricks keeps only 5 MB of its output."));
    m_childRunId = output.value(u"run_job_output")[u"run_id"].toInteger(m_childRunId);

    const QJsonValue dbt = output.value(u"dbt_output");
    if (dbt.isObject()) {
        const QString project = m_task.kindSettings().value(u"project_directory").toString();
        return readDbtArchive(rest, dbt, project)
            .map([this](const DbtResult &result) {
                m_fetched.dbt = result;
                // After a command that failed before its first node, the results are those of the command before it.
                m_fetched.dbt->allPassed &= m_entry.state == State::Success;
            })
            .map_error([](const Error &error) {
                // A retry may succeed, since it gets a new signed link.
                const bool mayPass = error.kind == Error::Kind::Network || error.kind == Error::Kind::Unauthorized;
                return error.kind == Error::Kind::Cancelled
                           ? error
                           : Error{mayPass ? Error::Kind::Unavailable : Error::Kind::Io,
                                   Tr::tr("The archive of dbt's results: %1").arg(error.message)};
            });
    }
    // A successful task of these kinds always has this output, so without it the response is incomplete.
    const bool isLacking = output.isEmpty() || m_task.kind == TaskKind::Dbt || (m_task.isRunJob() && m_childRunId == 0)
                           || (m_task.kind == TaskKind::Alert && !m_fetched.alertState);
    if (!m_local && isLacking && m_entry.state == State::Success)
        return fail(Error::Kind::Unavailable, Tr::tr("The workspace's answer lacks it."));
    return {};
}

Result<> AttemptReader::fetchParameters(RestClient &rest)
{
    const QJsonObject run = TRY(JobsClient(rest).run(m_entry.runId, true));
    TaskRecord resolved{m_entry.type};
    addResolvedValues(resolved, run[u"tasks"][0][u"resolved_values"]);
    m_received = resolved.parameters;
    // A task has no resolved values if it failed on an unresolvable reference, so only a success requires them.
    if (m_received.isUndefined() && m_entry.state == State::Success)
        return fail(Error::Kind::Unavailable, Tr::tr("The workspace's answer lacks them."));
    return {};
}

Result<> AttemptReader::fetchCells(RestClient &rest)
{
    const QJsonObject exported =
        TRY(rest.get(u"/api/2.2/jobs/runs/export"_s, {{u"run_id"_s, QString::number(m_entry.runId)}}));
    const QList<Cell> cells = TRY(readExportedCells(exported, m_fetched.output));
    m_fetched.cells = cells;
    for (const Cell &cell : cells)
        m_fetched.logs += cell.printed;
    return {};
}

Result<bool> AttemptReader::fetchUpdate(RestClient &rest, bool isLastTry)
{
    TaskRecord task = m_entry;
    task.error = TaskError{{}, task.message};
    const QString pipelineId = m_task.kindSettings().value(u"pipeline_id").toString();
    const QStringList warnings = TRY(m_update.refresh(rest, pipelineId, task));
    m_fetched.pipeline = task.pipeline;
    m_fetched.error = task.error;
    m_warnings += warnings;
    // The update's end may be reported a little after its task's.
    return hasEnded(task.state) && (isLastTry || (task.pipeline && hasUpdateEnded(task.pipeline->state)));
}

Result<bool> AttemptReader::fetchChildId(RestClient &rest)
{
    // Databricks does not document whether a running task has an output, so `get-output` and `runs/list` alternate.
    if (m_local || !std::exchange(m_asksForChildByList, !m_asksForChildByList)) {
        const QJsonObject output = TRY(JobsClient(rest).output(m_entry.runId));
        m_childRunId = output[u"run_job_output"][u"run_id"].toInteger();
        return m_childRunId != 0;
    }
    const TextMap query{{u"job_id"_s, plainText(m_task.kindSettings().value(u"job_id"))},
                        {u"active_only"_s, u"true"_s}};
    const QJsonObject listing = TRY(rest.get(u"/api/2.2/jobs/runs/list"_s, query));
    for (const QJsonValue run : listing[u"runs"].toArray()) {
        if (run[u"trigger_info"][u"run_id"].toInteger() == m_entry.runId)
            m_childRunId = run[u"run_id"].toInteger();
    }
    return m_childRunId != 0;
}

} // namespace flowbench
