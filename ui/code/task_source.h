#pragma once

#include "core/results/history/kept_run.h"
#include "ui/state/job_plan.h"

#include <stop_token>

namespace flowbench::ui {

struct SourceText {
    SourceLocation location; ///< `location.line` is the line to mark.
    QString path;            ///< The absolute path; empty unless the text is from a local file.
    QString text;
    QString suffix; ///< The language's file suffix, for a file whose name has none.
};

/// Reads a file of the bundle as text. For an .ipynb file, it returns the source of the cells. Blocks.
[[nodiscard]] Result<SourceText> readSource(const Bundle &bundle, const SourceLocation &location);

/// Reads a file as it was stored with a run. If `location` has no file, it reads the task's code or its settings.
[[nodiscard]] Result<SourceText> readKeptSource(const KeptRun &run, SourceLocation location, const Task *task);
/// Like readKeptSource(), for another client's run. It reads the file's current content from the local workspace.
[[nodiscard]] Result<SourceText> readClientSource(const KeptRun &run, SourceLocation location, const Task *task,
                                                  const std::stop_token &stop);
/// Locates the code that the task or its loop body runs, else its definition, or the job's for a null task. Blocks.
[[nodiscard]] SourceLocation sourceOf(const JobPlan &plan, const Task *task);

} // namespace flowbench::ui
