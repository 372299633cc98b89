#pragma once

#include "core/common/base/process.h"
#include "core/results/exports/test_result.h"

namespace flowbench {

struct ExportOptions {
    QString kind; ///< One of exportKinds().
    bool isPartial = false;
    TextMap ids;           ///< Of deployed resources, by `KIND.KEY`.
    bool repairs = false;  ///< Whether Airflow repairs a failed run once.
    int retries = 1;       ///< Of Airflow's tasks.
    QStringList testFlags; ///< What a workflow passes to `flowbench test`.
};

struct Exported {
    QString text;
    QStringList omissions; ///< What the text lacks, and says so at its top.
    QString fileName;      ///< A usual place for it, from the root of the bundle.
};

[[nodiscard]] QStringList exportKinds();

/// The same scenario gives the same bytes. Without `isPartial`, any omission is `BadInput`. It may build the bundle's
/// wheels, to learn their names. Blocks.
[[nodiscard]] Result<Exported> exportScenario(const Runnable &subject, const ExportOptions &options,
                                              const ProgressSink &progress = {}, const std::stop_token &stop = {});

} // namespace flowbench
