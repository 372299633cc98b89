#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

namespace flowbench::ui {

/// An interval, in milliseconds from the start of the run.
struct TimeSpan {
    qint64 fromMs = 0;
    qint64 toMs = 0;
    State state = State::Waiting; ///< The attempt's state, or `Waiting` for the time before an attempt.
};

/// One row of the timeline: a task, an iteration or a task of a child run.
struct TimeLane {
    QStringList path; ///< In the same form as Selection::path().
    std::optional<QString> input;
    State state = State::Waiting;
    bool isReused = false;
    bool isCritical = false;
    QList<TimeSpan> spans;

    [[nodiscard]] qint64 waitedMs() const;
    [[nodiscard]] qint64 workedMs() const;
    [[nodiscard]] int attempts() const;
};

struct TimeLanes {
    QList<TimeLane> lanes; ///< In the job's run order, each followed by its parts.
    qint64 lengthMs = 0;
    /// The task keys found by going back from the task that ended last, always to the dependency that ended last. Only
    /// speeding up one of these tasks shortens the run.
    QStringList criticalPath;
};

/// Finds the job that a Run Job task starts.
using ChildJobFinder = std::function<Job(const Task &task)>;

[[nodiscard]] TimeLanes timeLanesOf(const RunRecord &run, const Job &job, const ChildJobFinder &childOf, qint64 nowMs);

} // namespace flowbench::ui
