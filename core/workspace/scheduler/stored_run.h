#pragma once

#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {

class TaskAttempts;
class TaskRun;

[[nodiscard]] QJsonObject storedJobJson(const StoredJob &stored);
[[nodiscard]] StoredJob readStoredJob(const QJsonObject &json, const Sandbox &sandbox);

/// A job run, with all the runs below it, as the workspace's state holds it.
class StoredRun {
public:
    [[nodiscard]] static QJsonObject write(const JobRun &run);
    /// What had not ended comes back as failed, since nothing works for it any more. A run read so can be repaired.
    static JobRun &read(const QJsonObject &json, Scheduler &scheduler, const Sandbox &sandbox, Run *caller = nullptr);

private:
    [[nodiscard]] static QJsonObject write(const TaskRun &attempt);
    static void read(const QJsonValue &json, TaskAttempts &attempts);
    static void readProgress(const QJsonValue &json, Run &run);
};

} // namespace flowbench
