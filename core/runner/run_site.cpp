#include "core/runner/run_site.h"

#include "core/client/run_collector.h"

#include <QElapsedTimer>

#include <atomic>
#include <thread>

namespace flowbench {
namespace {

/// Requests a stop once tasks have run for a time. Waiting for an environment or the engine does not count.
class RunClock {
public:
    RunClock(double seconds, std::stop_source alarm)
        : m_thread([this, seconds, alarm = std::move(alarm)](const std::stop_token &stop) {
              constexpr std::chrono::milliseconds tick{20};
              QElapsedTimer timer;
              timer.start();
              qint64 countedMs = 0;
              while (static_cast<double>(countedMs) < seconds * 1000) {
                  std::this_thread::sleep_for(tick);
                  if (stop.stop_requested())
                      return;
                  countedMs += timer.restart() * m_counts;
              }
              alarm.request_stop();
          })
    {
    }

    void observe(const RunRecord &record)
    {
        m_counts = std::any_of(record.tasks.begin(), record.tasks.end(),
                               [](const TaskRecord &task) { return task.state == State::Running; });
    }

private:
    std::atomic<bool> m_counts = false;
    std::jthread m_thread;
};

} // namespace

RunSite::RunSite(SiteAddress address, std::stop_token stop)
    : m_address(std::move(address)), m_workspace(m_address.endpoint), m_stop(std::move(stop))
{
}

Result<> RunSite::add(const SandboxAddition &addition)
{
    return m_workspace.addToSandbox(m_address.sandbox, addition);
}

Result<qint64> RunSite::createJob(const QString &key, const QJsonObject &settings)
{
    return JobsClient(m_workspace.rest()).createJob(settings, m_address.sandbox).map([&](qint64 id) {
        m_address.jobKeys.insert(id, key);
        return id;
    });
}

Result<QString> RunSite::create(const Resource &resource)
{
    if (resource.kind == u"jobs")
        return createJob(resource.key, resource.settings).map([](qint64 id) { return QString::number(id); });
    QJsonObject body = resource.settings;
    const bool isPipeline = resource.kind == u"pipelines";
    if (isPipeline)
        body.insert(u"allow_duplicate_names", true);
    return m_workspace.rest()
        .post(u"/api/2.0/"_s + resource.kind, body,
              {{u"sandbox"_s, m_address.sandbox}, {u"storage_key"_s, resource.key}})
        .map([&](const QJsonObject &answer) { return answer[isPipeline ? u"pipeline_id"_s : u"id"_s].toString(); });
}

Result<qint64> RunSite::start(const RunOrder &order)
{
    JobsClient jobs(m_workspace.rest());
    Result<qint64> runId = jobs.runNow(order.jobId, order.parameters, order.only, localRunOptionsJson(order.local));
    if (!runId || order.repaired.isEmpty())
        return runId;
    RunCollector collector(m_workspace.rest(), RunCollector::Api::Local, *runId);
    Result<RunRecord> earlier = collector.collect();
    while (earlier && !hasEnded(earlier->result))
        earlier = collector.waitForChange(m_stop).and_then([&] { return collector.collect(); });
    return earlier
        .and_then([&](const RunRecord &) { return jobs.repairRun(*runId, order.repaired, order.repairParameters); })
        .map([&](qint64) { return *runId; });
}

Result<RunRecord> RunSite::run(const RunOrder &order)
{
    if (m_stop.stop_requested())
        return cancelled();
    JobsClient jobs(m_workspace.rest());
    const Result<qint64> runId = start(order);
    if (!runId)
        return fail(runId.error());

    const std::stop_source ending;
    const std::stop_callback onStop(m_stop, [&] { ending.request_stop(); });
    std::optional<RunClock> clock;
    if (order.stopAfterSeconds > 0)
        clock.emplace(order.stopAfterSeconds, ending);

    RunCollector collector(m_workspace.rest(), RunCollector::Api::Local, *runId, m_address.jobKeys);
    bool isCancelled = false;
    while (true) {
        Result<> changed = collector.waitForChange(isCancelled ? std::stop_token() : ending.get_token());
        if (ending.stop_requested() && !std::exchange(isCancelled, true))
            changed = jobs.cancelRun(*runId);
        Result<RunRecord> record = changed.and_then([&] { return collector.collect(); });
        if (!record)
            return fail(Error::Kind::Network, Tr::tr("The run was lost: %1").arg(record.error().message));
        if (hasEnded(record->result))
            return record;
        if (clock)
            clock->observe(*record);
        if (order.onRecord)
            order.onRecord(*record);
    }
}

} // namespace flowbench
