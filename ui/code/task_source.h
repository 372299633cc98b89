#pragma once

#include "ui/documents/job_plan.h"

namespace flowbench::ui {

struct SourceText {
    SourceLocation location; ///< Its line is the one to mark.
    QString path;            ///< Absolute.
    QString text;
};

/// A file of the bundle as text; of an .ipynb, the cells' source. Blocks.
[[nodiscard]] Result<SourceText> readSource(const Bundle &bundle, const SourceLocation &location);

/// The code that the task or its loop body runs, else its definition. Without a task, the job's definition. Blocks.
[[nodiscard]] SourceLocation sourceOf(const JobPlan &plan, const Task *task);

} // namespace flowbench::ui
