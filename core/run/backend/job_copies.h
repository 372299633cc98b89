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
    /// The jobs that it starts, and those of `given` and `teardown`. Each comes after the jobs that it starts.
    QList<KeyedCopy> others;
    /// The pipelines and alerts that any of them name.
    QList<Resource> resources;
};

/// Answers a GET for a saved query; with nothing, to leave its task as it is.
using QueryReader = std::function<Result<QJsonObject>(const QString &route)>;

/// Saved queries that the scenario does not give come from `readQuery`.
/// The error lists every fault of the bundle or, without those, of the first copy that has any.
[[nodiscard]] Result<JobCopies> copiesFor(const Bundle &bundle, const Scenario &scenario, const QueryReader &readQuery);

} // namespace flowbench
