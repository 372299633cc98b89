#include "core/client/run_collector.h"

#include "core/client/dbt_archive.h"
#include "core/client/responses.h"
#include "core/jobs/wire_json.h"

namespace flowbench {
namespace {

constexpr std::chrono::seconds pollInterval{2};

bool hasStarted(State state)
{
    return state != State::Waiting && !wasPassedOver(state);
}

int attemptNumber(const QJsonObject &entry)
{
    return entry[u"attempt_number"].toInt();
}

/// Several commands may have run the same node.
QList<DbtNode> withoutLastOf(const QList<DbtNode> &known, QList<DbtNode> nodes)
{
    QSet<QString> ids;
    for (const DbtNode &node : known)
        ids.insert(node.id);
    for (qsizetype index = nodes.size() - 1; index >= 0; --index) {
        if (ids.remove(nodes[index].id))
            nodes.removeAt(index);
    }
    return nodes;
}

} // namespace

RunCollector::RunCollector(RestClient &rest, Api api, qint64 runId, QHash<qint64, QString> jobKeys)
    : m_rest(rest), m_jobs(rest), m_api(api), m_runId(runId), m_jobKeys(std::move(jobKeys))
{
}

Result<> RunCollector::waitForChange(const std::stop_token &stop)
{
    if (m_api == Api::Databricks)
        return sleepFor(pollInterval, stop) ? Result<>() : cancelled();
    const TextMap query{{u"run_id"_s, QString::number(m_runId)}, {u"after"_s, QString::number(m_revision)}};
    return m_rest.get(u"/api/flowbench/1/runs/changes"_s, query, stop).map([this](const QJsonObject &changes) {
        m_revision = changes[u"revision"].toInteger();
        for (const QJsonValue id : changes[u"run_ids"].toArray())
            m_changed.insert(id.toInteger());
    });
}

Result<RunRecord> RunCollector::collect()
{
    return jobRun(m_runId).map([this](RunRecord record) {
        m_changed.clear();
        m_isComplete = hasEnded(record.result);
        m_warnings.removeDuplicates();
        record.warnings = m_warnings;
        record.machineFault = m_machineFault;
        return record;
    });
}

Result<RunRecord> RunCollector::jobRun(qint64 runId)
{
    const JsonResult run = m_jobs.run(runId);
    if (!run)
        return fail(run.error());
    RunRecord record = readJobRun(*run);
    record.id = QString::number(runId);
    record.runId = runId;
    record.jobId = run->value(u"job_id").toInteger();
    record.toldStartMs = record.startedMs;
    record.job = m_jobKeys.value(record.jobId);
    if (m_api == Api::Local) {
        const JsonResult detail = localDetail(runId);
        if (!detail)
            return fail(detail.error());
        record.workspace = u"local"_s;
        record.parameters = toTextMap(detail->value(u"parameters"));
    }

    QMap<QString, QList<QJsonObject>> attemptsByKey;
    for (const QJsonValue entry : run->value(u"tasks").toArray())
        attemptsByKey[entry[u"task_key"].toString()].append(entry.toObject());
    for (auto [key, attempts] : attemptsByKey.asKeyValueRange()) {
        std::stable_sort(attempts.begin(), attempts.end(), [](const QJsonObject &a, const QJsonObject &b) {
            return attemptNumber(a) < attemptNumber(b);
        });
        const Result<TaskRecord> collected = task(attempts, Role::Task);
        if (!collected)
            return fail(collected.error());
        record.tasks.insert(key, *collected);
    }
    return record;
}

Result<TaskRecord> RunCollector::task(const QList<QJsonObject> &attempts, Role role)
{
    QList<Attempt> started;
    Result<TaskRecord> last;
    for (const QJsonObject &entry : attempts) {
        last = attempt(entry, role);
        if (!last)
            return last;
        if (hasStarted(last->state) && last->reusedFrom.isEmpty())
            started.append({last->state, last->error, last->logs, last->startedMs, last->durationMs,
                            std::make_shared<const TaskRecord>(*last)});
    }
    last->attempts = started;
    if (started.isEmpty())
        return last;
    if (last->state == State::Waiting)
        last->state = State::Pending;
    last->startedMs = started.first().startedMs;
    last->durationMs =
        hasEnded(last->state) ? started.last().startedMs + started.last().durationMs - last->startedMs : 0;
    return last;
}

Result<TaskRecord> RunCollector::attempt(const QJsonObject &entry, Role role)
{
    const qint64 runId = entry[u"run_id"].toInteger();
    TaskRecord task = readTaskEntry(entry);
    if (const auto known = m_attempts.constFind(runId); known != m_attempts.cend() && known->state == task.state) {
        if (hasEnded(task.state) || (m_api == Api::Local && !m_changed.contains(runId)))
            return *known;
    }

    task.runId = runId;
    // An iteration has its input before it starts.
    const bool hasDetail = m_api == Api::Local && (hasStarted(task.state) || role == Role::Iteration);
    const Result<AttemptDetail> detail = hasDetail ? localDetail(runId).map(readAttemptDetail) : AttemptDetail();
    if (!detail)
        return fail(detail.error());
    if (detail->isReused)
        task.reusedFrom = QString::number(m_runId);
    const bool hasOutputs = hasStarted(task.state) && !detail->isReused;
    Result<> added = hasOutputs ? addOutputs(task, entry) : Result<>();
    if (added && hasOutputs && task.type == u"pipeline")
        added = addUpdate(task, entry);
    if (!added)
        return fail(added.error());
    if (hasDetail)
        addLocalDetail(task, *detail);
    if (!task.error && hasStarted(task.state) && countsAsFailure(task.state))
        task.error = TaskError{{}, task.message};
    if (runId != 0)
        m_attempts.insert(runId, task);
    return task;
}

Result<> RunCollector::addOutputs(TaskRecord &task, const QJsonObject &entry)
{
    const qint64 runId = entry[u"run_id"].toInteger();
    const JsonResult run = m_jobs.run(runId, true);
    if (!run)
        return fail(run.error());
    addResolvedValues(task, run->value(u"tasks")[0][u"resolved_values"]);
    if (task.type == u"for_each")
        return addIterations(task, run->value(u"iterations").toArray());
    if (task.type == u"condition" || (m_api == Api::Databricks && !hasEnded(task.state)))
        return {};

    const JsonResult output = m_jobs.output(runId);
    if (!output) {
        // Not every attempt has an output; its state still stands.
        const bool absent =
            output.error().kind == Error::Kind::NotFound || output.error().kind == Error::Kind::BadInput;
        return absent && m_api == Api::Databricks ? Result<>() : fail(output.error());
    }
    addTaskOutput(task, *output);
    if (task.type == u"dbt")
        return addDbt(task, entry, output->value(u"dbt_output"));
    const qint64 childRunId = output->value(u"run_job_output")[u"run_id"].toInteger();
    if (childRunId == 0)
        return {};
    return jobRun(childRunId).map([&task](RunRecord child) {
        child.passed = child.result == State::Success;
        task.child = std::make_shared<const RunRecord>(std::move(child));
    });
}

Result<> RunCollector::addUpdate(TaskRecord &task, const QJsonObject &entry)
{
    const qint64 runId = entry[u"run_id"].toInteger();
    // It may be waiting for another task's update to end.
    if (task.state == State::Pending && !m_updates.contains(runId))
        return {};
    const Result<QStringList> warnings =
        m_updates[runId].refresh(m_rest, entry[u"pipeline_task"][u"pipeline_id"].toString(), task);
    if (!warnings && warnings.error().kind == Error::Kind::Network)
        return fail(warnings.error());
    if (!warnings && task.state == State::Success)
        warnOf(entry, Tr::tr("Its update could not be read. %1").arg(warnings.error().message));
    for (const QString &warning : warnings.value_or(QStringList()))
        warnOf(entry, warning);
    return {};
}

Result<> RunCollector::addDbt(TaskRecord &task, const QJsonObject &entry, const QJsonValue &dbtOutput)
{
    const qint64 runId = entry[u"run_id"].toInteger();
    const Result<DbtResult> live = m_api == Api::Local ? m_dbtRuns[runId].refresh(m_rest, runId) : DbtResult();
    if (!live)
        return fail(live.error());
    // A command that was ended from outside has left no results of its own.
    const bool wasCutOff = task.state == State::Canceled || task.state == State::TimedOut;
    if (!dbtOutput.isObject() || (wasCutOff && m_api == Api::Local)) {
        task.dbt = live->nodes.isEmpty() ? std::nullopt : std::optional(*live);
        return {};
    }
    const Result<DbtResult> archived = readDbtArchive(dbtOutput, entry[u"dbt_task"][u"project_directory"].toString());
    if (!archived) {
        warnOf(entry, Tr::tr("The archive of dbt's results could not be read. %1").arg(archived.error().message));
        return {};
    }
    task.dbt = *archived;
    task.dbt->others = withoutLastOf(archived->nodes, live->others + live->nodes);
    // After a command that failed before its first node, the results are those of the command before it.
    task.dbt->allPassed &= task.state == State::Success;
    return {};
}

void RunCollector::warnOf(const QJsonObject &entry, const QString &warning)
{
    m_warnings.append(Tr::tr("Task '%1': %2").arg(entry[u"task_key"].toString(), warning));
}

Result<> RunCollector::addIterations(TaskRecord &loop, const QJsonArray &entries)
{
    // Entries have no index: they are in input order, each retry straight after the attempt before it.
    QList<QList<QJsonObject>> items;
    for (const QJsonValue entry : entries) {
        if (items.isEmpty() || attemptNumber(entry.toObject()) == 0)
            items.emplaceBack();
        items.last().append(entry.toObject());
    }
    for (const QList<QJsonObject> &attempts : items) {
        const Result<TaskRecord> iteration = task(attempts, Role::Iteration);
        if (!iteration)
            return fail(iteration.error());
        loop.iterations.append(*iteration);
    }
    return {};
}

void RunCollector::addLocalDetail(TaskRecord &task, const AttemptDetail &detail)
{
    task.logs = detail.logs;
    task.cells = detail.cells;
    task.values = detail.values;
    task.error = detail.error;
    task.input = detail.input;
    task.data = detail.data;
    task.standIn = detail.standIn;
    m_warnings += detail.warnings;
    if (m_machineFault.isEmpty())
        m_machineFault = detail.machineFault;
}

JsonResult RunCollector::localDetail(qint64 runId)
{
    return m_rest.get(u"/api/flowbench/1/runs/detail"_s, {{u"run_id"_s, QString::number(runId)}});
}

} // namespace flowbench
