#pragma once

#include "core/model/scenario/make_copy.h"

namespace flowbench {

struct ParameterSource {
    QString value;
    QString setBy; ///< Such as "the job's default".
    SourceLocation location;
};

/// Returns every value given for each named parameter of a task, the winner first. With no task, for job parameters.
[[nodiscard]] QMap<QString, QList<ParameterSource>> parameterOrigins(const Bundle &bundle, const Scenario &scenario,
                                                                     const JobCopy &copy, const QString &taskKey = {});

} // namespace flowbench
