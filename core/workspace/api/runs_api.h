#pragma once

#include "core/workspace/api/dbt_artifacts.h"
#include "core/workspace/rest/router.h"

namespace flowbench {

class JobRun;
class PersistentState;
class Run;

/// The calls that start, read, repair and end runs.
class RunsApi {
public:
    RunsApi(Router &router, Scheduler &scheduler, PersistentState &state, const DbtArtifacts &artifacts);

private:
    [[nodiscard]] ApiResult runNow(const ApiCall &call);
    [[nodiscard]] ApiResult submit(const ApiCall &call);
    /// Calls `start`, unless the call's idempotency token has already started a run of that job.
    [[nodiscard]] ApiResult startOnce(const ApiCall &call, qint64 jobId,
                                      const std::function<Result<JobRun *>()> &start);
    [[nodiscard]] ApiResult repair(const ApiCall &call);
    [[nodiscard]] ApiResult get(const ApiCall &call);
    [[nodiscard]] ApiResult list(const ApiCall &call);
    [[nodiscard]] ApiResult output(const ApiCall &call);
    [[nodiscard]] ApiResult exportRun(const ApiCall &call);
    [[nodiscard]] ApiResult cancel(const ApiCall &call);
    [[nodiscard]] ApiResult cancelAll(const ApiCall &call);
    [[nodiscard]] ApiResult remove(const ApiCall &call);

    [[nodiscard]] Result<Run *> runOf(const ApiCall &call) const;
    [[nodiscard]] Result<JobRun *> jobRunOf(const ApiCall &call) const;
    [[nodiscard]] Result<const TaskRun *> attemptOf(const ApiCall &call) const;

    Router &m_router;
    Scheduler &m_scheduler;
    PersistentState &m_state;
    const DbtArtifacts &m_artifacts;
    QHash<qint64, int> m_airflowReadsLeft;
};

} // namespace flowbench
