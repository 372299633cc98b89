#include "core/run/client/run_collector.h"

#include "core/run/client/attempts.h"
#include "core/run/client/dbt_archive.h"
#include "core/run/client/responses.h"
#include "core/run/client/run_poller.h"
#include "core/results/record/wire_json.h"

#include <QElapsedTimer>

namespace flowbench {
namespace {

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
    : m_rest(rest), m_jobs(rest), m_runId(runId), m_jobKeys(std::move(jobKeys)),
      m_poller(api == Api::Databricks ? std::make_unique<RunPoller>(rest, runId, m_jobKeys, m_wishes) : nullptr)
{
}

RunCollector::~RunCollector() = default;

Result<> RunCollector::waitForChange(const std::stop_token &stop)
{
    if (m_poller)
        return m_poller->waitForTurn(stop);
    const TextMap query{{u"run_id"_s, QString::number(m_runId)},
                        {u"after"_s, QString::number(m_revision)},
                        {u"gather_ms"_s, QString::number(3 * m_collectingMs)}};
    return m_rest.get(u"/api/flowbench/1/runs/changes"_s, query, stop).map([this](const QJsonObject &changes) {
        m_revision = changes[u"revision"].toInteger();
        for (const QJsonValue id : changes[u"run_ids"].toArray())
            m_changed.insert(id.toInteger());
    });
}

Result<RunRecord> RunCollector::collect()
{
    if (m_poller) {
        Result<RunRecord> record = m_poller->poll();
        m_isComplete = record && m_poller->isComplete();
        return record;
    }
    QElapsedTimer clock;
    clock.start();
    return jobRun(m_runId).map([&](RunRecord record) {
        m_collectingMs = clock.elapsed();
        m_changed.clear();
        m_isComplete = hasEnded(record.result);
        record.notices = m_notices = withoutRepeats(m_notices);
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
    record.job = m_jobKeys.value(record.jobId);
    const JsonResult detail = localDetail(runId);
    if (!detail)
        return fail(detail.error());
    record.workspace = u"local"_s;
    record.parameters = toTextMap(detail->value(u"parameters"));

    for (const Entries &attempts : attemptsByTask(run->value(u"tasks").toArray())) {
        const Result<TaskRecord> collected = task(attempts, Role::Task);
        if (!collected)
            return fail(collected.error());
        record.tasks.insert(attempts.first()[u"task_key"].toString(), *collected);
    }
    return record;
}

Result<TaskRecord> RunCollector::task(const QList<QJsonObject> &attempts, Role role)
{
    QList<TaskRecord> records;
    for (const QJsonObject &entry : attempts) {
        const Result<TaskRecord> record = attempt(entry, role);
        if (!record)
            return record;
        records.append(*record);
    }
    return folded(records);
}

Result<TaskRecord> RunCollector::attempt(const QJsonObject &entry, Role role)
{
    const qint64 runId = entry[u"run_id"].toInteger();
    TaskRecord task = readTaskEntry(entry);
    if (const auto known = m_attempts.constFind(runId); known != m_attempts.cend() && known->state == task.state) {
        if (hasEnded(task.state) || !m_changed.contains(runId))
            return *known;
    }

    task.runId = runId;
    // An iteration has its input before it starts.
    const bool hasDetail = hasStarted(task) || role == Role::Iteration;
    const Result<AttemptDetail> detail = hasDetail ? localDetail(runId).map(readAttemptDetail) : AttemptDetail();
    if (!detail)
        return fail(detail.error());
    if (detail->isReused)
        task.reusedFrom = QString::number(m_runId);
    const bool hasOutputs = hasStarted(task) && !detail->isReused;
    Result<> added = hasOutputs ? addOutputs(task, entry) : Result<>();
    if (added && hasOutputs && task.type == u"pipeline")
        added = addUpdate(task, entry);
    if (!added)
        return fail(added.error());
    if (hasDetail)
        addLocalDetail(task, *detail);
    if (!task.error && hasStarted(task) && countsAsFailure(task.state))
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
    if (task.type == u"condition")
        return {};

    const JsonResult output = m_jobs.output(runId);
    if (!output)
        return fail(output.error());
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
    const Result<DbtResult> live = m_dbtRuns[runId].refresh(m_rest, runId);
    if (!live)
        return fail(live.error());
    // A command that was ended from outside has left no results of its own.
    const bool wasCutOff = task.state == State::Canceled || task.state == State::TimedOut;
    if (!dbtOutput.isObject() || wasCutOff) {
        task.dbt = live->nodes.isEmpty() ? std::nullopt : std::optional(*live);
        return {};
    }
    const Result<DbtResult> archived =
        readDbtArchive(m_rest, dbtOutput, entry[u"dbt_task"][u"project_directory"].toString());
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
    const QString key = entry[u"task_key"].toString();
    m_notices.append({u"output"_s, key, Tr::tr("Task '%1': %2").arg(key, warning)});
}

Result<> RunCollector::addIterations(TaskRecord &loop, const QJsonArray &entries)
{
    for (const Entries &attempts : attemptsByIteration(entries)) {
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
    m_notices += detail.notices;
    if (m_machineFault.isEmpty())
        m_machineFault = detail.machineFault;
}

JsonResult RunCollector::localDetail(qint64 runId)
{
    return m_rest.get(u"/api/flowbench/1/runs/detail"_s, {{u"run_id"_s, QString::number(runId)}});
}

} // namespace flowbench
