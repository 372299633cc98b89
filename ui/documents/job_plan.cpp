#include "ui/documents/job_plan.h"

namespace flowbench::ui {

JobPlan JobPlan::make(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places)
{
    if (bundle.root.isEmpty() || scenario.job.isEmpty())
        return {bundle, scenario};
    const JobCopy copy = makeCopy(bundle, scenario, places);
    return {bundle, scenario, Job(bundle.jobSettings(scenario.job)), copy, forecast(Job(copy.settings))};
}

SourceLocation JobPlan::locate(const JsonPath &path) const
{
    return bundle.locate(JsonPath{u"resources"_s, u"jobs"_s, scenario.job} + path);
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
