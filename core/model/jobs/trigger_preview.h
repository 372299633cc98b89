#pragma once

#include "core/model/jobs/trigger.h"

namespace flowbench {

// Times are milliseconds since the epoch. Both functions treat a paused trigger as if it were not, since a preview
// shows what it would do. With a cron schedule they block while Quartz is asked: call them off the window's thread.

/// Up to `count` times after `afterMs` at which a cron or periodic trigger fires, and none for other kinds.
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
    qint64 runDurationMs = 0; ///< What each run is assumed to take.
    QList<DataChange> changes;
};

struct PreviewedRun {
    enum class Outcome { Starts, Queues, Skipped };

    qint64 firedMs = 0;
    Outcome outcome = Outcome::Starts;
    qint64 startMs = 0; ///< Later than firedMs when it queues. Both this and endMs are firedMs when it is skipped.
    qint64 endMs = 0;
    QList<qsizetype> changes; ///< The indexes in PreviewRequest::changes of those that it answers.
};

inline constexpr int maxPreviewedRuns = 500;

/// The first maxPreviewedRuns runs that one trigger of any kind fires in the request's span, under the job's
/// `max_concurrent_runs` and `queue`. Fails for a trigger with a fault.
[[nodiscard]] Result<QList<PreviewedRun>> previewRuns(const QJsonObject &jobSettings, const Trigger &trigger,
                                                      const PreviewRequest &request);

} // namespace flowbench
