#pragma once

#include "core/run/client/client_run.h"
#include "core/results/history/kept_run.h"
#include "ui/state/job_plan.h"

namespace flowbench::ui {

/// A kept run or another client's, with the plan that the panels need of it. No bundle is read for that.
struct KeptView {
    KeptRun run;
    JobPlan plan;
    std::optional<ClientRun> client; ///< Something else started it. Only an attached one is in the history.

    /// `reference` is as for History::find(). Blocks.
    [[nodiscard]] static Result<KeptView> load(const QString &reference);
    /// Imports it first. Blocks.
    [[nodiscard]] static Result<KeptView> ofArchive(const QString &file);
    [[nodiscard]] static KeptView ofClientRun(const ClientRun &run);
    [[nodiscard]] static KeptView ofAttached(const KeptRun &run);

    /// Another client's run as it was last seen.
    [[nodiscard]] KeptView lost(const QString &cause) const;
};

} // namespace flowbench::ui
