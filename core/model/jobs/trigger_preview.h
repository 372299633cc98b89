#pragma once

#include "core/model/jobs/trigger.h"

namespace flowbench {

// Times are milliseconds since the epoch. Both functions ignore that a trigger is paused, since a preview shows what it
// would do. For a cron schedule they block while Quartz runs, so do not call them on the GUI thread.

/// Returns up to `count` times after `afterMs` at which a cron or periodic trigger fires, and none for other kinds.
/// A periodic trigger counts from `afterMs`.
[[nodiscard]] Result<QList<qint64>> scheduledTimes(const Trigger &trigger, qint64 afterMs, int count);

/// A file that arrives, or a commit to a table.
struct DataChange {
    qint64 timeMs = 0;
    QString table; ///< One of Trigger::tables; empty for a file.
};

struct PreviewRequest {
    qint64 fromMs = 0;
    qint64 untilMs = 0;
    qint64 runDurationMs = 0; ///< The assumed duration of each run.
    QList<DataChange> changes;
};

struct PreviewedRun {
    enum class Outcome { Starts, Queues, Skipped };

    qint64 firedMs = 0;
    Outcome outcome = Outcome::Starts;
    qint64 startMs = 0; ///< Later than firedMs for a queued run. For a skipped run, this and endMs equal firedMs.
    qint64 endMs = 0;
    QList<qsizetype> changes; ///< The indexes in PreviewRequest::changes of the changes that fired this run.
};

inline constexpr int maxPreviewedRuns = 500;

/// Returns the first maxPreviewedRuns runs that a trigger of any kind fires in the request's time span, applying the
/// job's `max_concurrent_runs` and `queue`. Fails if the trigger's `fault` is set.
[[nodiscard]] Result<QList<PreviewedRun>> previewRuns(const QJsonObject &jobSettings, const Trigger &trigger,
                                                      const PreviewRequest &request);

} // namespace flowbench
