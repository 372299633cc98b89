#pragma once

#include "core/model/bundle/bundle.h"
#include "core/run/client/connection.h"

namespace flowbench {

struct PullRequest {
    QString table;
    QString bundleRoot;
    qsizetype limit = 100;
    QString warehouseId;          ///< By default the profile's, or any.
    std::optional<Bundle> bundle; ///< To refuse a fixture that its `sync.include` would upload.
};

struct PulledTable {
    QString file;   ///< Absolute. Git ignores it. It holds the schema too, so `given.tables` needs no more.
    QString schema; ///< As `given.tables` takes it.
    qsizetype rowCount = 0;
};

/// Refuses what pullTable() would refuse without asking the workspace. Changes nothing.
[[nodiscard]] Result<> checkPull(const PullRequest &request);

/// Saves a real table's schema and some of its rows as a fixture. Blocks.
[[nodiscard]] Result<PulledTable> pullTable(const Connection &connection, const PullRequest &request,
                                            const std::stop_token &stop);

} // namespace flowbench
