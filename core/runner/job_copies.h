#pragma once

#include "core/scenario/make_copy.h"

namespace flowbench {

struct KeyedCopy {
    QString key;
    JobCopy copy;
};

/// The scenario's copy, last, after a plain copy of each job that it starts, each of those after the jobs it starts.
/// The error lists every fault of the bundle or, without those, of the first copy that has any.
[[nodiscard]] Result<QList<KeyedCopy>> copiesFor(const Bundle &bundle, const Scenario &scenario,
                                                 const ScenarioPlaces &places);

} // namespace flowbench
