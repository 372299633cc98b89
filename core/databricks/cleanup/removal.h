#pragma once

#include "core/databricks/cleanup/ledger.h"

#include <thread>

namespace flowbench {

/// Passes after `limit`, or `grace` after a stop request of `outer`, whichever is first.
class TimeLimit {
public:
    TimeLimit(std::chrono::seconds limit, const std::stop_token &outer, std::chrono::seconds grace);

    /// Calls that end with the limit, and of which no one uses it all up.
    [[nodiscard]] RemoteResourceClient callsTo(Connection connection) const;

private:
    std::stop_source m_passed;
    std::jthread m_clock;
};

/// What the workspace has of a ledger's entries, twins too. What could not be looked up has failed, and what has lost
/// its marks is kept. With `isOwn`, this process wrote the ledger. Only reads.
[[nodiscard]] QList<RemoteResource> findRecorded(RemoteResourceClient &calls, const Ledger &ledger, bool isOwn);

/// Stops and deletes those things of one run that are due, in order, and settles the fate of each.
void removeInOrder(RemoteResourceClient &calls, QList<RemoteResource> &resources);

/// Takes the entries out of the ledger of which nothing is left to do.
void strikeOff(Ledger &ledger, const QList<RemoteResource> &resources);

/// A sentence for each that was not removed.
[[nodiscard]] QStringList whatStays(const QList<RemoteResource> &resources);

} // namespace flowbench
