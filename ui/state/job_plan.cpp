#include "ui/state/job_plan.h"

#include "core/model/scenario/expectation_edits.h"

namespace flowbench::ui {

void JobPlan::apply(const Scenario &edited)
{
    // Parsing a large job takes longer than a frame, and most edits do not change the job.
    if (std::exchange(jobSource, bundle.config) != bundle.config || !edited.runsTheSameAs(scenario)) {
        job = originalJob(bundle, edited);
        triggerReferences = flowbench::triggerReferences(job);
        readsBackfill = flowbench::readsBackfill(job);
    }
    scenario = edited;
    step = std::min(step, stepCount() - 1);
    Scenario placed = scenario;
    placed.placement.isRemote = isRemote;
    copy = bundle.root.isEmpty() || scenario.job().isEmpty() ? JobCopy() : makeCopy(bundle, placed, job);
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

QList<CopyProblem> JobPlan::problems() const
{
    QList<CopyProblem> all = copy.problems;
    for (const CopyProblem &refusal : refusals) {
        if (std::ranges::count(copy.problems, refusal.diagnostic, &CopyProblem::diagnostic) == 0)
            all.append(refusal);
    }
    return all;
}

Diagnostics JobPlan::problemsAt(const JsonPath &field) const
{
    Diagnostics found;
    for (const CopyProblem &problem : problems()) {
        if (problem.field.mid(0, field.size()) == field)
            found.append(problem.diagnostic);
    }
    return found;
}

} // namespace flowbench::ui
