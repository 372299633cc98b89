#pragma once

#include "core/jobs/forecast.h"
#include "core/scenario/make_copy.h"

namespace flowbench::ui {

/// A scenario applied to its job: all that can be known before Run.
struct JobPlan {
    Bundle bundle;
    Scenario scenario;
    Job job; ///< As the bundle has it.
    JobCopy copy;
    QHash<QString, Forecast> forecasts;

    [[nodiscard]] static JobPlan make(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places);

    /// Where a value below the job's settings was written.
    [[nodiscard]] SourceLocation locate(const JsonPath &path) const;
    /// The problems at or below a field of the scenario.
    [[nodiscard]] Diagnostics problemsAt(const JsonPath &field) const;
};

} // namespace flowbench::ui
