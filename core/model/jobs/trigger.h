#pragma once

#include "core/common/base/json.h"
#include "core/common/base/result.h"

namespace flowbench {

/// A typed view of one of the ways in which a job starts by itself.
struct Trigger {
    enum class Kind { Cron, Periodic, FileArrival, TableUpdate, Continuous, Other };

    Kind kind = Kind::Other;
    QString type;  ///< Its key in the API, such as `schedule`, `periodic`, `file_arrival` or `model`.
    JsonPath path; ///< From the job's settings to its own, such as {"triggers", "0", "periodic"}.
    bool paused = false;
    QString fault; ///< Why it cannot fire here; empty when it can.

    QString cron;
    QString timeZone;
    qint64 periodMs = 0;
    QString location; ///< The folder that files arrive in.
    QStringList tables;
    bool needsAllTables = false;
    qint64 quietMs = 0;      ///< `wait_after_last_change_seconds`
    qint64 minimumGapMs = 0; ///< `min_time_between_triggers_seconds`
    TextMap jobParameters;   ///< What it overrides.
};

/// From `schedule`, `trigger`, `continuous` and `triggers`, in that order.
[[nodiscard]] QList<Trigger> triggersOf(const QJsonObject &jobSettings);
/// The object at the trigger's path.
[[nodiscard]] QJsonValue settingsOf(const Trigger &trigger, const QJsonObject &jobSettings);

} // namespace flowbench
