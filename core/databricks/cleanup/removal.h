#pragma once

#include "core/databricks/cleanup/ledger.h"

#include <thread>

namespace flowbench {

/// A deadline that expires after `limit`, or `grace` after a stop request on `outer`, whichever comes first.
class TimeLimit {
public:
    TimeLimit(std::chrono::seconds limit, const std::stop_token &outer, std::chrono::seconds grace);

    /// Returns a client that stops at the deadline. Its retries are capped so that one call cannot use all the time.
    [[nodiscard]] RemoteResourceClient callsTo(Connection connection) const;

private:
    std::stop_source m_passed;
    std::jthread m_clock;
};

/// Looks up a ledger's entries in the workspace, duplicates included, and changes nothing. A failed lookup is `Failed`,
/// and a resource that lost its ownership tags is `Kept`. `isOwn` means that this process wrote the ledger.
[[nodiscard]] QList<RemoteResource> findRecorded(RemoteResourceClient &calls, const Ledger &ledger, bool isOwn);

/// Stops and deletes those of one run's resources that are due, in order, and sets the `cleanup` outcome of each.
void removeInOrder(RemoteResourceClient &calls, QList<RemoteResource> &resources);

/// Marks ledger entries as gone when nothing is left to clean up for them, and deletes a ledger that is then empty.
void markRemovedEntries(Ledger &ledger, const QList<RemoteResource> &resources);

/// Returns a message for each resource that was not removed.
[[nodiscard]] QStringList leftoverMessages(const QList<RemoteResource> &resources);

} // namespace flowbench
