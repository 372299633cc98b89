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

/// Removes runs beyond the limits: first any that alone exceeds the size limit, then the oldest. It keeps `spared` and
/// runs with a pin, title or note. If `spared` alone exceeds the limit, its size is not counted. Blocks.
[[nodiscard]] Result<Pruning> prune(History &history, const Retention &retention, const QString &spared = {});

} // namespace flowbench
