#pragma once

#include "core/run/client/rate_limiter.h"
#include "core/run/client/run_collector.h"

namespace flowbench {

/// Decides what to ask Databricks about one run, and when. Each round reads the run's states, and spends what is left
/// of five requests a second on its loops, children and outputs.
class RunPoller : public RunCollector {
public:
    RunPoller(RestClient &rest, qint64 runId, const FetchOptions &options);

    Result<> waitForChange(const std::stop_token &stop) override;
    Result<RunRecord> collect() override;

private:
    using Clock = RateLimiter::Clock;

    struct Tries {
        Clock::time_point notBefore;
        int count = 0;
    };
    /// How long the fetches of one kind of output have been failing, and why.
    struct Outage {
        Clock::duration length{};
        Error cause;
    };
    /// Includes whether the attempt has ended, so that the count of tries starts again when it does.
    using FetchId = std::tuple<qint64, std::optional<AttemptReader::Part>, bool>;

    [[nodiscard]] static FetchId idOf(const PendingFetch &fetch)
    {
        return {fetch.runId, fetch.part, hasEnded(fetch.state)};
    }
    [[nodiscard]] Clock::time_point dueTime(const PendingFetch &fetch) const;
    [[nodiscard]] Result<> readStates();
    [[nodiscard]] std::optional<PendingFetch> nextFetch() const;
    [[nodiscard]] Result<> perform(const PendingFetch &fetch);
    void giveUp(const PendingFetch &fetch, const Error &cause);

    RateLimiter m_ownLimiter;
    RateLimiter &m_limiter; ///< The RestClient's if it has one, otherwise `m_ownLimiter`.
    std::map<FetchId, Tries> m_tries;
    Clock::time_point m_statesDue;
    std::chrono::milliseconds m_period{};
    bool m_owesFetches = false;
    int m_refreshesInARow = 0;
    std::map<std::optional<AttemptReader::Part>, Outage> m_outages;
    QStringList m_warnings;
    QStringList m_gaps;
};

} // namespace flowbench
