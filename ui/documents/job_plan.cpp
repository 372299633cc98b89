#include "ui/documents/job_plan.h"

namespace flowbench::ui {

JobPlan JobPlan::make(const Bundle &bundle, const Scenario &scenario, qsizetype step)
{
    JobPlan plan{bundle, scenario};
    plan.step = std::min(step, plan.stepCount() - 1);
    if (!bundle.root.isEmpty() && !scenario.job().isEmpty()) {
        plan.job = Job(bundle.jobSettings(scenario.job()));
        plan.copy = makeCopy(bundle, scenario);
    }
    return plan;
}

JsonPath JobPlan::inStep(const JsonPath &path) const
{
    return step == 0 ? path : JsonPath{u"then"_s, QString::number(step - 1)} + path;
}

Forecast JobPlan::forecastFor(const QString &key) const
{
    const Forecast first = copy.forecasts.value(key);
    return step < copy.steps.size() ? copy.steps[step].forecasts.value(key, first) : first;
}

SourceLocation JobPlan::locate(const JsonPath &path) const
{
    return bundle.locate(JsonPath{u"resources"_s, u"jobs"_s, scenario.job()} + path);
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
