#pragma once

#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {

class TaskAttempts;
class TaskRun;

[[nodiscard]] QJsonObject storedJobJson(const StoredJob &stored);
[[nodiscard]] StoredJob readStoredJob(const QJsonObject &json, const Sandbox &sandbox);

/// Converts a job run and all its descendants to and from the JSON in the workspace's saved state.
class StoredRun {
public:
    [[nodiscard]] static QJsonObject write(const JobRun &run);
    /// Restores a run, which can then be repaired. Unfinished runs come back as failed, since their work is gone.
    static JobRun &read(const QJsonObject &json, Scheduler &scheduler, const Sandbox &sandbox, Run *caller = nullptr);

private:
    [[nodiscard]] static QJsonObject write(const TaskRun &attempt);
    static void read(const QJsonValue &json, TaskAttempts &attempts);
    static void readProgress(const QJsonValue &json, Run &run);
};

} // namespace flowbench
