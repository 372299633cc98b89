#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

struct KeyedCopy {
    QString key;
    JobCopy copy;
};

struct JobCopies {
    JobCopy own;
    /// The jobs that `own` starts, and those of `given` and `teardown`. Each comes after the jobs that it starts.
    QList<KeyedCopy> others;
    /// The pipelines and alerts that any of these jobs refer to.
    QList<Resource> resources;
};

/// Fetches a saved query from `route`. It returns an empty object to leave the query's task unchanged.
using QueryReader = std::function<Result<QJsonObject>(const QString &route)>;

/// Makes the copies of all jobs that the scenario runs. Saved queries that it does not define come from `readQuery`.
/// The error lists all errors of the bundle or, if it has none, of the first copy that has any.
[[nodiscard]] Result<JobCopies> copiesFor(const Bundle &bundle, const Scenario &scenario, const QueryReader &readQuery);

} // namespace flowbench
