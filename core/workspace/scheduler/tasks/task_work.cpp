#include "core/workspace/scheduler/tasks/task_work.h"

#include "core/jobs/run_rules.h"
#include "core/workspace/scheduler/task_run.h"
#include "core/workspace/scheduler/tasks/child_job_work.h"
#include "core/workspace/scheduler/tasks/code_work.h"
#include "core/workspace/scheduler/tasks/loop_work.h"

namespace flowbench {
namespace {

class ConditionWork : public TaskWork {
public:
    explicit ConditionWork(TaskRun &run) : m_run(run) {}

    void start() override
    {
        const Result<bool> outcome = evaluateCondition(m_run.resolvedTask()->kindSettings());
        if (!outcome) {
            m_run.refuse(u"INVALID_RUN_CONFIGURATION"_s, outcome.error().message);
            return;
        }
        m_run.editResults().outcome = *outcome;
        m_run.finish({State::Success});
    }
    void stop(const Ending &) override {}

private:
    TaskRun &m_run;
};

} // namespace

std::unique_ptr<TaskWork> createTaskWork(TaskRun &run)
{
    if (run.task().isCondition())
        return std::make_unique<ConditionWork>(run);
    if (run.task().isLoop())
        return std::make_unique<LoopWork>(run);
    if (run.task().isRunJob())
        return std::make_unique<ChildJobWork>(run);
    return std::make_unique<CodeWork>(run);
}

} // namespace flowbench
