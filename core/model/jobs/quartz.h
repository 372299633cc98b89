#pragma once

#include "core/common/base/result.h"

namespace flowbench {

struct CronQuery {
    QString expression;
    QString timeZone;
    qint64 afterMs = 0;
};

using CronTimes = Result<QList<qint64>>;

/// For each query its next `count` times, at least shortestCronGapMs apart; fewer when the schedule ends.
/// Quartz, whose dialect the platform speaks, works them out in one short Java process. Blocks.
[[nodiscard]] QList<CronTimes> askQuartz(const QList<CronQuery> &queries, int count);

} // namespace flowbench
