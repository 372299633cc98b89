#pragma once

#include "core/history/history.h"

namespace flowbench {

/// How long and how much the history keeps, from `settings.ini`. 0 is no limit.
struct Retention {
    int days = 90;
    int megabytes = 5000;

    [[nodiscard]] static Retention read();
    [[nodiscard]] Result<> write() const;
};

/// Removes the oldest runs beyond the limits, and gives how many. Pinned runs stay, and so does `spared`. Blocks.
[[nodiscard]] Result<qsizetype> prune(History &history, const Retention &retention, const QString &spared = {});

} // namespace flowbench
