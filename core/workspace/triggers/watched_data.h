#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QSet>

namespace flowbench {

// Both functions add to `folders` the real ones in which a change could alter their answer. Those may not exist.

/// The files at any depth below a folder of a volume or of cloud storage, relative to it. None when it is not there.
[[nodiscard]] Result<QSet<QString>> filesAt(const Sandbox &sandbox, const QString &url, QSet<QString> &folders);

struct TableCommit {
    qint64 version = -1; ///< -1 for a table that never had rows.
    qint64 timeMs = 0;

    bool operator==(const TableCommit &) const = default;
};

/// The newest commit that changed the rows of a Delta table, read without Spark. `known` spares reading that one again.
[[nodiscard]] Result<TableCommit> lastDataCommit(const Sandbox &sandbox, const QString &table, const TableCommit &known,
                                                 QSet<QString> &folders);

} // namespace flowbench
