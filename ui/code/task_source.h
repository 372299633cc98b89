#pragma once

#include "core/results/history/kept_run.h"
#include "ui/state/job_plan.h"

#include <stop_token>

namespace flowbench::ui {

struct SourceText {
    SourceLocation location; ///< Its line is the one to mark.
    QString path;            ///< Absolute; empty for kept code.
    QString text;
    QString suffix; ///< Of its language, where the file's name has none.
};

/// A file of the bundle as text; of an .ipynb, the cells' source. Blocks.
[[nodiscard]] Result<SourceText> readSource(const Bundle &bundle, const SourceLocation &location);

/// Likewise as a kept run had it. Without a file, it gives the task's code, or else its settings.
[[nodiscard]] Result<SourceText> readKeptSource(const KeptRun &run, SourceLocation location, const Task *task);
/// Likewise for another client's run, as the local workspace has the file now.
[[nodiscard]] Result<SourceText> readClientSource(const KeptRun &run, SourceLocation location, const Task *task,
                                                  const std::stop_token &stop);
/// The code that the task or its loop body runs, else its definition. Without a task, the job's definition. Blocks.
[[nodiscard]] SourceLocation sourceOf(const JobPlan &plan, const Task *task);

} // namespace flowbench::ui
