#include "ui/documents/job_plan.h"

#include "core/scenario/pins.h"

namespace flowbench::ui {

void JobPlan::apply(const Scenario &edited)
{
    // Reading a large job takes longer than a frame, and most edits do not change it.
    if (std::exchange(jobSource, bundle.config) != bundle.config || !edited.runsTheSameAs(scenario)) {
        job = originalJob(bundle, edited);
        triggerReferences = flowbench::triggerReferences(job);
        readsBackfill = flowbench::readsBackfill(job);
    }
    scenario = edited;
    step = std::min(step, stepCount() - 1);
    copy = bundle.root.isEmpty() || scenario.job().isEmpty() ? JobCopy() : makeCopy(bundle, scenario, job);
}

JsonPath JobPlan::inStep(const JsonPath &path) const
{
    return stepField(step) + path;
}

Forecast JobPlan::forecastFor(const QString &key) const
{
    const Forecast first = copy.forecasts.value(key);
    return step < copy.steps.size() ? copy.steps[step].forecasts.value(key, first) : first;
}

SourceLocation JobPlan::locate(const JsonPath &path) const
{
    return locateInOriginal(bundle, scenario, path);
}

Diagnostics JobPlan::problemsAt(const JsonPath &field) const
{
    Diagnostics found;
    for (const CopyProblem &problem : copy.problems) {
        if (problem.field.mid(0, field.size()) == field)
            found.append(problem.diagnostic);
    }
    return found;
}

} // namespace flowbench::ui
