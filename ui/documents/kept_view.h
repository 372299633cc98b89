#pragma once

#include "core/history/kept_run.h"
#include "ui/documents/job_plan.h"

namespace flowbench::ui {

/// A kept run, with the plan that the panels need of it. No bundle is read for that.
struct KeptView {
    KeptRun run;
    JobPlan plan;

    /// `reference` is as for History::find(). Blocks.
    [[nodiscard]] static Result<KeptView> load(const QString &reference);
    /// Imports it first. Blocks.
    [[nodiscard]] static Result<KeptView> ofArchive(const QString &file);
};

} // namespace flowbench::ui
