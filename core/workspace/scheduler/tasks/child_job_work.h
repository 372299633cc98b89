#pragma once

#include "core/workspace/scheduler/tasks/task_work.h"

namespace flowbench {

class JobRun;

/// A Run Job task: starts a run of another job and takes on its result.
class ChildJobWork : public TaskWork {
public:
    explicit ChildJobWork(TaskRun &run) : m_run(run) {}

    void start() override;
    void stop(const StateDetails &ending) override;

private:
    void childEnded();

    TaskRun &m_run;
    JobRun *m_child = nullptr;
};

} // namespace flowbench
