#pragma once

#include "core/model/jobs/forecast.h"
#include "core/model/scenario/make_copy.h"

namespace flowbench::ui {

/// A scenario applied to its job: everything that can be known before the job runs.
struct JobPlan {
    Bundle bundle;
    Scenario scenario;
    Job job; ///< The job as the bundle defines it, without the scenario's changes.
    QList<TriggerReference> triggerReferences;
    bool readsBackfill = false;
    JobCopy copy;
    qsizetype step = 0; ///< The scenario's run that is shown: 0 for the first, then those under `then`.
    bool isRemote = false;
    QList<CopyProblem> refusals; ///< Why Databricks cannot run it. Found in the background after each edit.

    /// Sets the scenario and recomputes the members that depend on it, for the current `bundle` and `step`.
    void apply(const Scenario &edited);

    [[nodiscard]] qsizetype stepCount() const { return scenario.stepCount(); }
    /// Returns the full scenario path of a per-run key, such as `params`, in the run that is shown.
    [[nodiscard]] JsonPath inStep(const JsonPath &path) const;
    [[nodiscard]] Forecast forecastFor(const QString &key) const;
    /// Returns the source location of the value at `path` in the job's settings.
    [[nodiscard]] SourceLocation locate(const JsonPath &path) const;
    /// Returns the copy's problems, followed by the refusals that are not among them.
    [[nodiscard]] QList<CopyProblem> problems() const;
    /// Returns the problems at or below a field of the scenario.
    [[nodiscard]] Diagnostics problemsAt(const JsonPath &field) const;

    std::shared_ptr<const yaml::Node> jobSource; ///< The bundle that `job` was read from.
};

} // namespace flowbench::ui
