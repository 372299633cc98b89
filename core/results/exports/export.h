#pragma once

#include "core/common/base/process.h"
#include "core/results/exports/test_result.h"

namespace flowbench {

struct ExportOptions {
    QString kind; ///< One of exportKinds().
    bool isPartial = false;
    TextMap ids;           ///< The ids of deployed resources, by `KIND.KEY`.
    bool repairs = false;  ///< Whether Airflow repairs a failed run once.
    int retries = 1;       ///< The number of retries for each Airflow task.
    QStringList testFlags; ///< What a workflow passes to `flowbench test`.
};

struct Exported {
    QString text;
    QStringList omissions; ///< What the export leaves out. The text lists these at its top.
    QString fileName;      ///< The suggested path for the file, relative to the bundle root.
};

[[nodiscard]] QStringList exportKinds();

/// The same scenario always produces the same bytes. Without `isPartial`, any omission is a `BadInput` error. It may
/// build the bundle's wheels to learn their names. Blocks.
[[nodiscard]] Result<Exported> exportScenario(const Runnable &subject, const ExportOptions &options,
                                              const ProgressSink &progress = {}, const std::stop_token &stop = {});

} // namespace flowbench
