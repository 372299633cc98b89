#include "ui/documents/scenario_edits.h"

namespace flowbench::ui {

int changeCount(const Scenario &scenario)
{
    qsizetype count = scenario.variables.size() + scenario.params.size() + scenario.disable.size()
                      + scenario.forceConditions.size() + scenario.forEachInputs.size() + scenario.trigger.size();
    for (const TaskParams &params : scenario.taskParams) {
        const auto *named = std::get_if<TextMap>(&params);
        count += named ? named->size() : 1;
    }
    return int(count);
}

bool changesTask(const Scenario &scenario, const QString &key)
{
    return scenario.disable.contains(key) || scenario.taskParams.contains(key) || scenario.forceConditions.contains(key)
           || scenario.forEachInputs.contains(key);
}

void resetChanges(Scenario &scenario)
{
    scenario = {.name = scenario.name, .job = scenario.job, .target = scenario.target, .expect = scenario.expect};
}

void setTaskEnabled(Scenario &scenario, const QString &key, bool enabled)
{
    if (enabled)
        scenario.disable.removeAll(key);
    else if (!scenario.disable.contains(key))
        scenario.disable.append(key);
}

void forceOutcome(Scenario &scenario, const QString &key, std::optional<bool> outcome)
{
    if (outcome)
        scenario.forceConditions.insert(key, *outcome);
    else
        scenario.forceConditions.remove(key);
}

TextMap namedTaskParams(const Scenario &scenario, const QString &key)
{
    const TaskParams params = scenario.taskParams.value(key);
    const auto *named = std::get_if<TextMap>(&params);
    return named ? *named : TextMap();
}

void setTaskParam(Scenario &scenario, const QString &key, const QString &name, const std::optional<QString> &value)
{
    TextMap params = namedTaskParams(scenario, key);
    if (value)
        params.insert(name, *value);
    else
        params.remove(name);
    if (params.isEmpty())
        scenario.taskParams.remove(key);
    else
        scenario.taskParams.insert(key, params);
}

} // namespace flowbench::ui
