#pragma once

#include "core/results/history/history.h"

namespace flowbench {

/// How long and how much the history keeps, from `settings.ini`. 0 is no limit.
struct Retention {
    int days = 90;
    int megabytes = 5000;

    [[nodiscard]] static Retention read();
    [[nodiscard]] Result<> write() const;
};

struct Pruning {
    qsizetype removed = 0;
    QStringList sentences; ///< For the user: what was removed, and why the limit is still exceeded.
};

/// Removes the runs beyond the limits: first any that exceeds the size alone, then the oldest. Runs that are pinned or
/// have a name or note stay. So does `spared`, and if that exceeds the size alone, no other goes for its sake. Blocks.
[[nodiscard]] Result<Pruning> prune(History &history, const Retention &retention, const QString &spared = {});

} // namespace flowbench
