#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/results/history/kept_run.h"

namespace flowbench {

struct Given;
struct JobCopies;

/// The synced files of a bundle, by path below its sync root. Scenarios and files of credentials are left out.
struct BundleCode {
    TextMap digests;
    KeptFiles texts; ///< The contents of the small text files, with paths below `keptCodeFolder`.
};

/// Blocks.
[[nodiscard]] BundleCode readCode(const Bundle &bundle, const QStringList &syncedFiles);

/// Describes the inputs of a run for the history. Hashes the source files of `givens`, so it blocks.
[[nodiscard]] RunOrigin originOf(const Bundle &bundle, const Scenario &scenario, const JobCopies &copies,
                                 const QList<Given> &givens, const BundleCode &code);

} // namespace flowbench
