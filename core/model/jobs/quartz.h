#pragma once

#include "core/common/base/result.h"

namespace flowbench {

struct CronQuery {
    QString expression;
    QString timeZone;
    qint64 afterMs = 0;
};

using CronTimes = Result<QList<qint64>>;

/// Returns each query's next `count` times, at least shortestCronGapMs apart, or fewer if the schedule ends.
/// Quartz, whose cron dialect Databricks uses, computes them in one short-lived Java process. Blocks.
[[nodiscard]] QList<CronTimes> nextCronTimes(const QList<CronQuery> &queries, int count);

} // namespace flowbench
