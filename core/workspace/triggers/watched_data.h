#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QSet>

namespace flowbench {

// Both functions add to `folders` the real folders in which a change could alter the result. These may not exist.

/// Returns the relative paths of all files below a volume or cloud storage folder. Empty if the folder is missing.
[[nodiscard]] Result<QSet<QString>> filesAt(const Sandbox &sandbox, const QString &url, QSet<QString> &folders);

struct TableCommit {
    qint64 version = -1; ///< -1 for a table that never had rows.
    qint64 timeMs = 0;

    bool operator==(const TableCommit &) const = default;
};

/// Returns the newest commit that changed a Delta table's rows, without Spark. The `known` commit is not read again.
[[nodiscard]] Result<TableCommit> lastDataCommit(const Sandbox &sandbox, const QString &table, const TableCommit &known,
                                                 QSet<QString> &folders);

} // namespace flowbench
