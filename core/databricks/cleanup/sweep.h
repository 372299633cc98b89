#pragma once

#include "core/run/client/connection.h"

#include <QDateTime>

namespace flowbench {

struct SweepOptions {
    bool isDryRun = false;
    bool takesUnexpired = false; ///< Also removes what failed runs have kept, but never what a run still uses.
    bool takesOtherOwners = false;
};

struct Leftover {
    enum class CleanupOutcome { Removed, WouldBeRemoved, Kept, Failed };

    QString kind; ///< `job`, `pipeline`, `alert`, `folder` or `schema`.
    QString id;
    QString name;
    QString owner;
    QDateTime expiry;
    CleanupOutcome cleanup = CleanupOutcome::Kept;
    QString reason;
};

/// Finds what runs have left in a workspace, and removes what is due. Touches only what has Flowbench's tags. Blocks.
[[nodiscard]] Result<QList<Leftover>> sweep(const Connection &connection, const SweepOptions &options,
                                            const std::stop_token &stop);

/// Removes only what this machine's crashed and expired runs have left, and makes no request if there are none. Returns
/// messages about what it did. Blocks for at most a minute.
[[nodiscard]] QStringList sweepLedgers(const Connection &connection, const std::stop_token &stop);

} // namespace flowbench
