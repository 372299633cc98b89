#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/results/history/kept_run.h"
#include "core/results/snapshots/journal.h"
#include "core/run/backend/backend_session.h"
#include "core/run/runner/runner.h"

namespace flowbench {

/// What a re-run or repair reuses from a run in the history.
struct RerunPlan {
    KeptRun earlier;
    Journal journal;             ///< Its last snapshot is the data to start from.
    QList<RunRecord> wholeSteps; ///< The earlier steps, which are reused whole. They have yet to be rechecked.
    /// Whether the first step to run resumes a step of the kept run, rather than being a new step.
    bool resumesStep = true;
    QSet<QString> reused; ///< The tasks of the resumed step that keep their results.
    QStringList repaired;
    KeptFiles files;
    QStringList givenTables; ///< The resumed step's new or changed given tables, which must be created.
    Notices notices;

    /// Returns an upper bound on the time that the reused work took.
    [[nodiscard]] qint64 elapsedMs() const;
    /// Adds the results of the reused tasks, and any repair, to the resumed step's `request`.
    void prepare(RunStart &request, const JobCopy &copy) const;
    /// Merges the earlier run's results into the resumed step's record.
    void mergeInto(RunRecord &record) const;
};

/// The current job, settings and code, which a continuation compares with the earlier run's.
struct CurrentInputs {
    const QString &job;
    const JobCopy &copy;
    const RunOrigin &origin;
    const KeptFiles &code;
};

/// Returns nullopt if all must run. `Repair` fails instead, as does `Rerun` unless the given data changed. Blocks.
[[nodiscard]] Result<std::optional<RerunPlan>> rerunPlanFor(const Continuation &wanted, const CurrentInputs &current,
                                                            const RunListener &listener);

} // namespace flowbench
