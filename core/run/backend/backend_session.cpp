#include "core/run/backend/backend_session.h"

#include "core/run/client/jobs_client.h"
#include "core/run/client/run_collector.h"

#include <QElapsedTimer>

#include <atomic>
#include <thread>

namespace flowbench {
namespace {

/// Requests a stop once tasks have run for `seconds`. Waiting for an environment or the engine does not count.
class RunTimeout {
public:
    RunTimeout(double seconds, std::stop_source alarm)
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

Result<QString> BackendSession::create(const Resource &resource)
{
    const QString id = TRY(createResource(resource));
    if (resource.kind == u"jobs")
        nameJob(id.toLongLong(), resource.key);
    return id;
}

Result<qint64> BackendSession::createJob(const QString &key, const QJsonObject &settings)
{
    return create({u"jobs"_s, key, settings}).map([](const QString &id) { return id.toLongLong(); });
}

Result<RunRecord> BackendSession::run(const RunStart &request)
{
    if (m_stop.stop_requested())
        return cancelled();
    JobsClient jobs(runClient());
    const qint64 runId = TRY(start(request));

    const std::stop_source ending;
    const std::stop_callback onStop(m_stop, [&] { ending.request_stop(); });
    std::optional<RunTimeout> clock;
    if (request.stopAfterSeconds > 0)
        clock.emplace(request.stopAfterSeconds, ending);

    const auto collector = collectorFor(runId, request);
    bool isCancelled = false;
    while (true) {
        Result<> changed = collector->waitForChange(isCancelled ? std::stop_token() : ending.get_token());
        if (ending.stop_requested() && !std::exchange(isCancelled, true))
            changed = jobs.cancelRun(runId);
        Result<RunRecord> record = changed.and_then([&] { return collector->collect(); });
        if (!record && record.error().kind == Error::Kind::Cancelled)
            return record;
        if (!record)
            return fail(Error::Kind::Network, Tr::tr("The run was lost: %1").arg(record.error().message));
        if (collector->isComplete())
            return record;
        if (clock)
            clock->observe(*record);
        if (request.onRecord)
            request.onRecord(*record);
    }
}

} // namespace flowbench
