#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// Two records, less the tables and task values that one has and the other, having run on Databricks, was not asked
/// for.
struct ComparableRuns {
    ComparableRuns(RunRecord one, RunRecord other);

    RunRecord before;
    RunRecord after;
    QStringList leftOut;
};

} // namespace flowbench
