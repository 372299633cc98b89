#include "core/model/scenario/scenario_spec.h"

#include "core/model/scenario/scenario_keys.h"
#include "core/model/scenario/values.h"

namespace flowbench {

ScenarioSpec ScenarioSpec::read(const Scenario &scenario)
{
    ScenarioSpec spec;
    for (qsizetype index = 0; index < scenario.stepCount(); ++index) {
        StepSpec step{index, stepField(index)};
        for (const ScenarioKey &key : scenarioKeys()) {
            if (!key.read || (index > 0 && key.scope == ScenarioKey::Scope::Scenario))
                continue;
            const yaml::Node value = scenario.at(key.fieldIn(index));
            const bool takesDefault = !value.hasValue() && !key.byDefault.isEmpty();
            key.read({spec, step, step.given}, takesDefault ? typedNode(key.byDefault) : value);
        }
        spec.steps.append(step);
    }
    return spec;
}

QStringList ScenarioSpec::helperJobs() const
{
    QStringList keys = teardownJobs;
    for (const StepSpec &step : steps)
        keys += step.given.jobs;
    return keys;
}

} // namespace flowbench
