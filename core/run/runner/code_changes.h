#pragma once

#include "core/model/jobs/job.h"
#include "core/results/history/kept_run.h"

namespace flowbench {

/// The path below the sync root of the notebook, script or SQL file that the task or its loop body ran; else empty.
[[nodiscard]] QString codeFileOf(const Task &task, const RunOrigin &origin);

/// Returns the current copy's tasks whose settings or code may differ from an earlier run's. A changed file affects the
/// tasks whose code imports, runs or names it. It also affects wheel, pipeline, dbt and Run Job tasks, whose code is
/// not analysed.
[[nodiscard]] QSet<QString> changedTasks(const RunOrigin &earlier, const RunOrigin &current, const KeptFiles &code);

/// Whether the job's own settings or its parameters differ.
[[nodiscard]] bool inputsDiffer(const RunOrigin &earlier, const RunOrigin &current);

} // namespace flowbench
