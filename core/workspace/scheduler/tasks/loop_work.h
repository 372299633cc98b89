#pragma once

#include "core/workspace/scheduler/tasks/task_work.h"

namespace flowbench {

class TaskAttempts;

/// A for-each task: runs its body once per item, a few at a time. A failed iteration does not stop the others.
class LoopWork : public TaskWork {
public:
    /// `iterations` is given only when a finished loop is restored from the saved state.
    explicit LoopWork(TaskRun &run, QList<TaskAttempts *> iterations = {})
        : m_run(run), m_iterations(std::move(iterations))
    {
    }

    void start() override;
    void stop(const StateDetails &ending) override;

    /// In input order.
    [[nodiscard]] const QList<TaskAttempts *> &iterations() const { return m_iterations; }

private:
    void advance();

    TaskRun &m_run;
    QList<TaskAttempts *> m_iterations;
    qsizetype m_concurrency = 1;
    qsizetype m_next = 0;
    qsizetype m_endedCount = 0;
};

} // namespace flowbench
