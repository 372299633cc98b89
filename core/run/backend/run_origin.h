#pragma once

#include "core/results/history/kept_run.h"
#include "core/model/scenario/make_copy.h"

namespace flowbench {

struct Given;
struct JobCopies;

/// The synced files of a bundle, by path below its sync root. Scenarios and files of credentials are left out.
struct BundleCode {
    TextMap digests;
    KeptFiles texts; ///< Of those that are text and not large, below `keptCodeFolder`.
};

/// Blocks.
[[nodiscard]] BundleCode readCode(const Bundle &bundle, const QStringList &syncedFiles);

/// Reads the files that `givens` take. Blocks.
[[nodiscard]] RunOrigin originOf(const Bundle &bundle, const Scenario &scenario, const JobCopies &copies,
                                 const QList<Given> &givens, const BundleCode &code);

} // namespace flowbench
