#include "core/run/runner/local_session.h"

#include "core/run/client/jobs_client.h"
#include "core/run/client/run_collector.h"

namespace flowbench {

LocalSession::LocalSession(SandboxAddress address, std::stop_token stop)
    : BackendSession(std::move(stop)), m_sandbox(std::move(address.sandbox)), m_workspace(address.endpoint)
{
}

Result<> LocalSession::add(const SandboxAddition &addition)
{
    return m_workspace.addToSandbox(m_sandbox, addition);
}

Result<> LocalSession::resetJob(qint64 jobId, const QJsonObject &settings)
{
    return JobsClient(m_workspace.rest()).resetJob(jobId, settings);
}

Result<QString> LocalSession::createResource(const Resource &resource)
{
    if (resource.kind == u"jobs") {
        const qint64 id = TRY(JobsClient(m_workspace.rest()).createJob(resource.settings, m_sandbox));
        return QString::number(id);
    }
    QJsonObject body = resource.settings;
    const bool isPipeline = resource.kind == u"pipelines";
    if (isPipeline)
        body.insert(u"allow_duplicate_names", true);
    const QJsonObject answer = TRY(m_workspace.rest().post(
        u"/api/2.0/"_s + resource.kind, body, {{u"sandbox"_s, m_sandbox}, {u"storage_key"_s, resource.key}}));
    return answer[isPipeline ? u"pipeline_id"_s : u"id"_s].toString();
}

Result<qint64> LocalSession::start(const RunStart &request)
{
    JobsClient jobs(m_workspace.rest());
    Result<qint64> runId =
        jobs.runNow(request.jobId, request.parameters, request.only, localRunOptionsJson(request.local));
    if (!runId || request.repaired.isEmpty())
        return runId;
    const auto collector = collectorFor(*runId, request);
    while (!hasEnded(TRY(collector->collect()).result))
        TRY(collector->waitForChange(stopToken()));
    TRY(jobs.repairRun(*runId, request.repaired, request.repairParameters));
    return *runId;
}

std::unique_ptr<RunCollector> LocalSession::collectorFor(qint64 runId, const RunStart &)
{
    return RunCollector::create(m_workspace.rest(), runId, {.isLocal = true, .jobKeys = jobKeys()});
}

} // namespace flowbench
