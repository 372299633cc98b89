#pragma once

#include "core/results/history/kept_run.h"

namespace flowbench {

/// How the data that a scenario gives differs from that of an earlier run, up to the step that runs again.
struct GivenChanges {
    QStringList tables;     ///< That step's new or changed ones, as the scenario names them. They can be made now.
    bool hasOthers = false; ///< These can be applied only from the start.
};

/// The key in RunOrigin::givenParts of a step's table or, without one, of all else that it gives.
[[nodiscard]] QString givenPartKey(qsizetype step, const QString &table = {});

/// With `derivesData`, the step has SQL or jobs in `given`, which may have read the tables that it had then.
[[nodiscard]] GivenChanges givenChanges(const RunOrigin &earlier, const RunOrigin &current, qsizetype step,
                                        bool derivesData);

} // namespace flowbench
