#pragma once

#include "core/run/client/connection.h"

#include <QDateTime>

namespace flowbench {

struct SweepOptions {
    bool isDryRun = false;
    bool takesUnexpired = false; ///< Also what failed runs have kept. Never what a run still uses.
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

/// Removes only what this machine's crashed and expired runs have left, and makes no call when there are none. Gives
/// sentences on what it did. Blocks, for a minute at most.
[[nodiscard]] QStringList sweepLedgers(const Connection &connection, const std::stop_token &stop);

} // namespace flowbench
