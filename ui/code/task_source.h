#pragma once

#include "core/history/kept_run.h"
#include "ui/documents/job_plan.h"

namespace flowbench::ui {

struct SourceText {
    SourceLocation location; ///< Its line is the one to mark.
    QString path;            ///< Absolute; empty for kept code.
    QString text;
};

/// A file of the bundle as text; of an .ipynb, the cells' source. Blocks.
[[nodiscard]] Result<SourceText> readSource(const Bundle &bundle, const SourceLocation &location);

/// Likewise as a kept run had it. Without a file, it gives the task's code, or else its settings.
[[nodiscard]] Result<SourceText> readKeptSource(const KeptRun &run, SourceLocation location, const Task *task);
/// The code that the task or its loop body runs, else its definition. Without a task, the job's definition. Blocks.
[[nodiscard]] SourceLocation sourceOf(const JobPlan &plan, const Task *task);

} // namespace flowbench::ui
