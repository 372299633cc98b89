#pragma once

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
};

/// The error lists every fault of the bundle or, without those, of the first copy that has any.
[[nodiscard]] Result<JobCopies> copiesFor(const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench
