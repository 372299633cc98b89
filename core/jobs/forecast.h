#pragma once

#include "core/jobs/job.h"

namespace flowbench {

struct Forecast {
    enum class Kind { Run, Disabled, Excluded, Depends };

    Kind kind = Kind::Run;
    QString reason; ///< A sentence; empty for Run.
};

/// What each task will do if the others succeed, by the rules that the scheduler uses.
[[nodiscard]] QHash<QString, Forecast> forecast(const Job &job);

} // namespace flowbench
