#pragma once

#include "core/results/history/kept_run.h"

namespace flowbench {

/// How the data that a scenario gives differs from that of an earlier run, up to the step that runs again.
struct GivenChanges {
    QStringList tables;     ///< That step's new or changed tables, as the scenario names them. A re-run makes them.
    bool hasOthers = false; ///< Something else changed, which only a run from the start can apply.
};

/// Returns the RunOrigin::givenParts key for a step's table or, if `table` is empty, for the rest of its `given`.
[[nodiscard]] QString givenPartKey(qsizetype step, const QString &table = {});

/// `derivesData` means that the step's `given` has SQL or jobs, which may have read the earlier version of a table.
[[nodiscard]] GivenChanges givenChanges(const RunOrigin &earlier, const RunOrigin &current, qsizetype step,
                                        bool derivesData);

} // namespace flowbench
