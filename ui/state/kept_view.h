#pragma once

#include "core/results/history/kept_run.h"
#include "core/run/client/client_run.h"
#include "ui/state/job_plan.h"

namespace flowbench::ui {

/// A run from the history or from another client, with the plan that the panels need. Making one reads no bundle.
struct KeptView {
    KeptRun run;
    JobPlan plan;
    std::optional<ClientRun> client; ///< Set if another client started the run. Only attached ones are in the history.

    /// Loads a run from the history. `reference` is as for History::find(). Blocks.
    [[nodiscard]] static Result<KeptView> load(const QString &reference);
    /// Imports the archive into the history, and loads its run. Blocks.
    [[nodiscard]] static Result<KeptView> ofArchive(const QString &file);
    [[nodiscard]] static KeptView ofClientRun(const ClientRun &run);
    [[nodiscard]] static KeptView ofAttached(const KeptRun &run);

    /// Returns this view of another client's run, marked as lost. A run that had not ended becomes interrupted.
    [[nodiscard]] KeptView lost(const QString &cause) const;
};

} // namespace flowbench::ui
