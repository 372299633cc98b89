#pragma once

#include "core/model/jobs/forecast.h"
#include "core/model/scenario/make_copy.h"

namespace flowbench::ui {

/// A scenario applied to its job: all that can be known before Run.
struct JobPlan {
    Bundle bundle;
    Scenario scenario;
    Job job; ///< As the bundle has it.
    QList<TriggerReference> triggerReferences;
    bool readsBackfill = false;
    JobCopy copy;
    qsizetype step = 0; ///< The run that is shown: the first, or one of `then`.
    bool isRemote = false;
    QList<CopyProblem> refusals; ///< What Databricks cannot do of it. They are found a moment after each edit.

    /// Works out the rest anew, for `bundle` and `step` as they are.
    void apply(const Scenario &edited);

    [[nodiscard]] qsizetype stepCount() const { return scenario.stepCount(); }
    /// The place in the scenario of something that each run has for itself.
    [[nodiscard]] JsonPath inStep(const JsonPath &path) const;
    [[nodiscard]] Forecast forecastFor(const QString &key) const;
    /// Where a value below the job's settings was written.
    [[nodiscard]] SourceLocation locate(const JsonPath &path) const;
    /// The copy's, and the refusals.
    [[nodiscard]] QList<CopyProblem> problems() const;
    /// The problems at or below a field of the scenario.
    [[nodiscard]] Diagnostics problemsAt(const JsonPath &field) const;

    std::shared_ptr<const yaml::Node> jobSource; ///< The bundle that `job` was read from.
};

} // namespace flowbench::ui
