#pragma once

#include "core/run/client/pacer.h"
#include "core/run/client/polled_tree.h"

namespace flowbench {

/// Decides what to ask Databricks about one run, and when. Each round reads the run's states, and spends what is left
/// of five requests a second on its loops, children and outputs.
class RunPoller {
public:
    RunPoller(RestClient &rest, qint64 runId, QHash<qint64, QString> jobKeys, const OutputWishes &wishes);

    [[nodiscard]] Result<> waitForTurn(const std::stop_token &stop);
    [[nodiscard]] Result<RunRecord> poll();
    [[nodiscard]] bool isComplete() const { return m_own.isFinal && m_tree.chores().isEmpty(); }

private:
    using Clock = Pacer::Clock;

    struct Tries {
        Clock::time_point notBefore;
        int count = 0;
    };
    /// Of one kind of output, when the workspace does not give it.
    struct Outage {
        Clock::duration length{};
        Error cause;
    };
    /// A chore is another once its attempt has ended.
    using ChoreId = std::tuple<qint64, std::optional<PolledAttempt::Part>, bool>;

    [[nodiscard]] static ChoreId idOf(const Chore &chore) { return {chore.runId, chore.part, hasEnded(chore.state)}; }
    [[nodiscard]] Clock::time_point dueTime(const Chore &chore) const;
    [[nodiscard]] Result<> readStates();
    [[nodiscard]] std::optional<Chore> nextChore() const;
    [[nodiscard]] Result<> perform(const Chore &chore);
    void giveUp(const Chore &chore, const Error &cause);

    RestClient &m_rest;
    qint64 m_runId;
    const OutputWishes &m_wishes;
    PolledTree m_tree;
    RunListing &m_own;
    Pacer m_ownPacer;
    Pacer &m_pacer; ///< The client's, if it has one.
    std::map<ChoreId, Tries> m_tries;
    Clock::time_point m_statesDue;
    std::chrono::milliseconds m_period{};
    bool m_owesChores = false;
    int m_refreshesInARow = 0;
    std::map<std::optional<PolledAttempt::Part>, Outage> m_outages;
    QStringList m_warnings;
    QStringList m_gaps;
};

} // namespace flowbench
