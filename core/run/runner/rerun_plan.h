#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/results/history/kept_run.h"
#include "core/results/snapshots/journal.h"
#include "core/run/backend/backend_session.h"
#include "core/run/runner/runner.h"

namespace flowbench {

/// What a run takes over from a kept one.
struct RerunPlan {
    KeptRun earlier;
    Journal journal;             ///< It ends with the data to start from.
    QList<RunRecord> wholeSteps; ///< The steps before the first that runs, not yet judged.
    /// Whether the first step that runs goes on from the kept run's, rather than being a new one.
    bool resumesStep = true;
    QSet<QString> reused; ///< The tasks of that step that keep their results.
    QStringList repaired;
    KeptFiles files;
    QStringList givenTables; ///< Those of that step that are made now, since they are new or have changed.
    Notices notices;

    /// At least as long as the work that is reused has taken.
    [[nodiscard]] qint64 elapsedMs() const;
    /// Tells that step's order of the tasks that do not run.
    void prepare(RunStart &order, const JobCopy &copy) const;
    /// Fills that step's record with what ran earlier.
    void mergeInto(RunRecord &record) const;
};

/// Today's side of a continuation.
struct CurrentInputs {
    const QString &job;
    const JobCopy &copy;
    const RunOrigin &origin;
    const KeptFiles &code;
};

/// Nothing when all has to run, which only `Changed` and `Further` allow. Blocks.
[[nodiscard]] Result<std::optional<RerunPlan>> rerunPlanFor(const Continuation &wanted, const CurrentInputs &current,
                                                            const RunListener &listener);

} // namespace flowbench
