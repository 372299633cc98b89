#pragma once

#include "core/deploy/deployment.h"
#include "core/scenario/make_copy.h"

namespace flowbench {

struct KeyedCopy {
    QString key;
    JobCopy copy;
};

struct JobCopies {
    JobCopy own;
    /// The jobs that it starts, and those of `given` and `teardown`. Each comes after the jobs that it starts.
    QList<KeyedCopy> others;
    /// The pipelines and alerts that any of them name.
    QList<Resource> resources;
};

/// Saved queries that the scenario does not give come from the local workspace, if that runs and has them. Blocks.
/// The error lists every fault of the bundle or, without those, of the first copy that has any.
[[nodiscard]] Result<JobCopies> copiesFor(const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench
