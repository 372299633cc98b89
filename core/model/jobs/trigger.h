#pragma once

#include "core/common/base/json.h"
#include "core/common/base/result.h"

namespace flowbench {

/// A typed view of one of the ways in which a job starts by itself.
struct Trigger {
    enum class Kind { Cron, Periodic, FileArrival, TableUpdate, Continuous, Other };

    Kind kind = Kind::Other;
    QString type;  ///< The trigger's key in the Jobs API, such as `schedule`, `periodic`, `file_arrival` or `model`.
    JsonPath path; ///< The trigger's path in the job's settings, such as {"triggers", "0", "periodic"}.
    bool paused = false;
    QString fault; ///< Why the trigger cannot fire locally; empty when it can.

    QString cron;
    QString timeZone;
    qint64 periodMs = 0;
    QString location; ///< The folder that files arrive in.
    QStringList tables;
    bool needsAllTables = false;
    qint64 quietMs = 0;      ///< `wait_after_last_change_seconds`
    qint64 minimumGapMs = 0; ///< `min_time_between_triggers_seconds`
    TextMap jobParameters;   ///< The job parameters that the trigger overrides.
};

/// Returns the triggers in `schedule`, `trigger`, `continuous` and `triggers`, in that order.
[[nodiscard]] QList<Trigger> triggersOf(const QJsonObject &jobSettings);
/// Returns the object at the trigger's path in `jobSettings`.
[[nodiscard]] QJsonValue settingsOf(const Trigger &trigger, const QJsonObject &jobSettings);

} // namespace flowbench
