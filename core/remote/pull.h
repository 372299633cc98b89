#pragma once

#include "core/client/connection.h"

namespace flowbench {

struct PullRequest {
    QString table;
    QString bundleRoot;
    qsizetype limit = 100;
    QString warehouseId;
};

struct PulledTable {
    QString file;   ///< Absolute. Git ignores it.
    QString schema; ///< As `given.tables` takes it.
    qsizetype rowCount = 0;
};

/// Saves a real table's schema and some of its rows as a fixture. Blocks.
[[nodiscard]] Result<PulledTable> pullTable(const Connection &connection, const PullRequest &request,
                                            const std::stop_token &stop);

} // namespace flowbench
