#include "core/run/client/run_collector.h"

#include "core/run/client/change_follower.h"
#include "core/run/client/run_poller.h"

namespace flowbench {

std::unique_ptr<RunCollector> RunCollector::create(RestClient &rest, qint64 runId, const FetchOptions &options)
{
    if (options.isLocal)
        return std::make_unique<ChangeFollower>(rest, runId, options);
    return std::make_unique<RunPoller>(rest, runId, options);
}

RunCollector::RunCollector(RestClient &rest, qint64 runId, const FetchOptions &options)
    : m_rest(rest), m_runId(runId), m_tree(rest.host(), runId, options), m_own(m_tree.listing(runId))
{
}

} // namespace flowbench
