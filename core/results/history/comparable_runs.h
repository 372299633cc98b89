#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// Two records prepared for comparison. A run on Databricks has only the tables and task values that its scenario
/// names, so the rest are removed from the other record and listed in `leftOut`.
struct ComparableRuns {
    ComparableRuns(RunRecord one, RunRecord other);

    RunRecord before;
    RunRecord after;
    QStringList leftOut;
};

} // namespace flowbench
