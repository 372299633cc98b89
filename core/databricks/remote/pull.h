#pragma once

#include "core/model/bundle/bundle.h"
#include "core/run/client/connection.h"

namespace flowbench {

struct TablePullRequest {
    QString table;
    QString bundleRoot;
    qsizetype limit = 100;
    QString warehouseId;          ///< Defaults to the profile's warehouse, else any warehouse.
    std::optional<Bundle> bundle; ///< If set, a fixture that its `sync.include` would upload is refused.
};

struct PulledTable {
    QString file;   ///< An absolute path that Git ignores. The file includes the schema that `given.tables` needs.
    QString schema; ///< In the format that `given.tables` accepts.
    qsizetype rowCount = 0;
};

/// Runs those checks of pullTable() that need no workspace. Changes nothing.
[[nodiscard]] Result<> checkPull(const TablePullRequest &request);

/// Saves a real table's schema and some of its rows as a fixture. Blocks.
[[nodiscard]] Result<PulledTable> pullTable(const Connection &connection, const TablePullRequest &request,
                                            const std::stop_token &stop);

} // namespace flowbench
