#include "core/run/runner/local_session.h"

#include "core/run/client/run_collector.h"

namespace flowbench {

LocalSite::LocalSite(SiteAddress address, std::stop_token stop)
    : RunSite(std::move(stop)), m_sandbox(std::move(address.sandbox)), m_workspace(address.endpoint)
{
}

Result<> LocalSite::add(const SandboxAddition &addition)
{
    return m_workspace.addToSandbox(m_sandbox, addition);
}

Result<> LocalSite::resetJob(qint64 jobId, const QJsonObject &settings)
{
    return JobsClient(m_workspace.rest()).resetJob(jobId, settings);
}

Result<QString> LocalSite::createResource(const Resource &resource)
{
    if (resource.kind == u"jobs") {
        return JobsClient(m_workspace.rest()).createJob(resource.settings, m_sandbox).map([](qint64 id) {
            return QString::number(id);
        });
    }
    QJsonObject body = resource.settings;
    const bool isPipeline = resource.kind == u"pipelines";
    if (isPipeline)
        body.insert(u"allow_duplicate_names", true);
    return m_workspace.rest()
        .post(u"/api/2.0/"_s + resource.kind, body, {{u"sandbox"_s, m_sandbox}, {u"storage_key"_s, resource.key}})
        .map([&](const QJsonObject &answer) { return answer[isPipeline ? u"pipeline_id"_s : u"id"_s].toString(); });
}

Result<qint64> LocalSite::start(const RunOrder &order)
{
    JobsClient jobs(m_workspace.rest());
    Result<qint64> runId = jobs.runNow(order.jobId, order.parameters, order.only, localRunOptionsJson(order.local));
    if (!runId || order.repaired.isEmpty())
        return runId;
    const auto collector = collectorFor(*runId, order);
    Result<RunRecord> earlier = collector->collect();
    while (earlier && !hasEnded(earlier->result))
        earlier = collector->waitForChange(stopToken()).and_then([&] { return collector->collect(); });
    return earlier
        .and_then([&](const RunRecord &) { return jobs.repairRun(*runId, order.repaired, order.repairParameters); })
        .map([&](qint64) { return *runId; });
}

std::unique_ptr<RunCollector> LocalSite::collectorFor(qint64 runId, const RunOrder &)
{
    return std::make_unique<RunCollector>(m_workspace.rest(), RunCollector::Api::Local, runId, jobKeys());
}

} // namespace flowbench
