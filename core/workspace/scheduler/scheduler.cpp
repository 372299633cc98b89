#include "core/workspace/scheduler/scheduler.h"

#include "core/model/jobs/selection.h"
#include "core/model/jobs/validation.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/legacy_parameters.h"
#include "core/workspace/scheduler/pipelines/pipeline.h"

#include <QRandomGenerator>

namespace flowbench {
namespace {

qint64 concurrencyLimit(const Job &job)
{
    return job.settings()[u"max_concurrent_runs"].toInteger(1);
}

Result<Job> validJob(const QJsonObject &settings)
{
    const Job job(settings);
    if (const QList<JobFault> faults = validateJob(job); !faults.isEmpty())
        return badInput(faults.first().message);
    return job;
}

} // namespace

Scheduler::~Scheduler()
{
    qDeleteAll(findChildren<JobRun *>(Qt::FindDirectChildrenOnly));
}

Result<qint64> Scheduler::createJob(const QJsonObject &settings, const Sandbox &sandbox)
{
    const Job job = TRY(validJob(settings));
    const qint64 id = unusedId();
    m_jobs.insert(id, {id, job, sandbox, QDateTime::currentMSecsSinceEpoch()});
    emit jobChanged(id);
    return id;
}

Result<StoredJob> Scheduler::jobForId(qint64 id) const
{
    if (!m_jobs.contains(id))
        return fail(Error::Kind::NotFound, u"Job %1 does not exist."_s.arg(id));
    return m_jobs.value(id);
}

Result<> Scheduler::resetJob(qint64 id, const QJsonObject &settings)
{
    const Job job = TRY(validJob(settings));
    TRY(jobForId(id));
    m_jobs[id].job = job;
    emit jobChanged(id);
    admitRuns(m_jobs.value(id));
    return {};
}

Result<> Scheduler::deleteJob(qint64 id)
{
    TRY(jobForId(id));
    m_jobs.remove(id);
    emit jobChanged(id);
    for (JobRun *run : activeRunsOf(id))
        run->cancel();
    return {};
}

Result<JobRun *> Scheduler::startRun(const RunRequest &request)
{
    const StoredJob stored = TRY(jobForId(request.jobId));

    for (const QString &key : selectedKeys(request.only)) {
        if (!stored.job.taskForKey(key))
            return badInput(u"The job has no task '%1' to select."_s.arg(key));
    }
    TRY(checkLegacyParameters(request.legacyParameters, stored.job));
    const qint64 limit = concurrencyLimit(stored.job);
    const bool queues = limit > 0 && request.queue.value_or(stored.job.settings()[u"queue"][u"enabled"].toBool(true));
    const bool full = activeRunsOf(request.jobId).size() >= limit;
    auto *run = new JobRun(*this, stored, request);
    emit runStarted(*run);
    if (full && !queues) {
        run->finish({State::Skipped, u"Skipped because the job has reached its limit of concurrent runs."_s,
                     u"MAX_CONCURRENT_RUNS_EXCEEDED"_s});
        return run;
    }
    activate(*run);
    return run;
}

Result<JobRun *> Scheduler::submitRun(const QJsonObject &settings, const Sandbox &sandbox)
{
    const Job job = TRY(validJob(settings));
    auto *run = new JobRun(*this, {unusedId(), job, sandbox, QDateTime::currentMSecsSinceEpoch(), true}, {});
    emit runStarted(*run);
    activate(*run);
    return run;
}

Result<qint64> Scheduler::repairRun(JobRun &run, const RepairRequest &request)
{
    const StoredJob stored = TRY((run.stored().isSubmitted ? run.stored() : jobForId(run.stored().id)));
    TRY(checkLegacyParameters(request.legacyParameters, stored.job));
    const qint64 id = TRY(run.repair(stored.job, request));
    activate(run);
    return id;
}

void Scheduler::activate(JobRun &run)
{
    m_activeRuns.append(&run);
    const auto release = [this, &run] {
        m_activeRuns.removeOne(&run);
        admitRuns(run.stored());
        emit runEnded();
    };
    connect(&run, &Run::ended, this, release, Qt::SingleShotConnection);
    admitRuns(run.stored());
}

void Scheduler::admitRuns(const StoredJob &stored)
{
    const qint64 limit = stored.isSubmitted           ? 1
                         : m_jobs.contains(stored.id) ? concurrencyLimit(m_jobs.value(stored.id).job)
                                                      : 0;
    for (JobRun *run : activeRunsOf(stored.id).mid(0, limit))
        run->admit();
}

QList<JobRun *> Scheduler::activeRunsOf(qint64 jobId) const
{
    QList<JobRun *> runs = m_activeRuns;
    runs.removeIf([jobId](const JobRun *run) { return run->stored().id != jobId; });
    return runs;
}

Result<Run *> Scheduler::runForId(qint64 id) const
{
    if (!m_runs.value(id) && m_runLoader)
        m_runLoader(id);
    if (Run *run = m_runs.value(id))
        return run;
    return fail(Error::Kind::NotFound, u"Run %1 does not exist."_s.arg(id));
}

bool Scheduler::hasActiveRuns() const
{
    return !m_activeRuns.isEmpty() || std::ranges::any_of(pipelines(), &Pipeline::activeUpdate);
}

Pipeline &Scheduler::createPipeline(const QJsonObject &spec, const Sandbox &sandbox, const QString &storageKey)
{
    auto *pipeline = new Pipeline(*this, spec, sandbox, storageKey);
    connect(pipeline, &Pipeline::becameIdle, this, &Scheduler::runEnded);
    connect(pipeline, &Pipeline::changed, this, [this, pipeline] { emit pipelineChanged(pipeline->id()); });
    emit pipelineChanged(pipeline->id());
    return *pipeline;
}

void Scheduler::removePipeline(Pipeline &pipeline)
{
    pipeline.setParent(nullptr);
    pipeline.deleteLater();
    emit pipelineChanged(pipeline.id());
}

QList<Pipeline *> Scheduler::pipelines() const
{
    return findChildren<Pipeline *>(Qt::FindDirectChildrenOnly);
}

Result<Pipeline *> Scheduler::pipelineForId(const QString &id) const
{
    for (Pipeline *pipeline : pipelines()) {
        if (pipeline->id() == id)
            return pipeline;
    }
    return fail(Error::Kind::NotFound, u"The specified pipeline %1 was not found."_s.arg(id));
}

void Scheduler::removeSandbox(const QString &sandboxId)
{
    for (const StoredJob &stored : m_jobs.values()) {
        if (stored.sandbox.id == sandboxId)
            std::ignore = deleteJob(stored.id);
    }
    for (JobRun *run : findChildren<JobRun *>(Qt::FindDirectChildrenOnly)) {
        if (run->stored().sandbox.id == sandboxId) {
            run->cancel();
            delete run;
        }
    }
    for (Pipeline *pipeline : pipelines()) {
        if (pipeline->sandbox().id == sandboxId) {
            pipeline->stop();
            delete pipeline;
        }
    }
    m_sqlStore.removeSandbox(sandboxId);
    m_runs.removeIf([](const auto &entry) { return entry.value().isNull(); });
}

void Scheduler::setAddress(const QString &url, const QByteArray &linkKey)
{
    m_workspaceUrl = url;
    m_linkKey = linkKey;
}

qint64 Scheduler::renumberRun(Run &run, qint64 id)
{
    m_runs.remove(run.id());
    m_runs.insert(id, &run);
    return id;
}

void Scheduler::removeRun(JobRun &run)
{
    for (const Run *inner : run.withInnerRuns())
        m_runs.remove(inner->id());
    delete &run;
}

qint64 Scheduler::registerRun(Run *run)
{
    const qint64 id = unusedId();
    m_runs.insert(id, run);
    return id;
}

qint64 Scheduler::unusedId() const
{
    // As on Databricks, ids have 15 digits and no order.
    constexpr qint64 lowest = 100'000'000'000'000;
    qint64 id = 0;
    while (id == 0 || m_runs.contains(id) || m_jobs.contains(id))
        id = QRandomGenerator::global()->bounded(lowest, 10 * lowest);
    return id;
}

} // namespace flowbench
