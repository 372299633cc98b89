#include "core/model/scenario/origins.h"

#include "core/model/jobs/parameters.h"

namespace flowbench {

QMap<QString, QList<ParameterSource>> parameterOrigins(const Bundle &bundle, const Scenario &scenario,
                                                       const JobCopy &copy, const QString &taskKey)
{
    QMap<QString, QList<ParameterSource>> origins;
    const Job &job = copy.original;
    const auto addFromScenario = [&](const JsonPath &field) {
        const QString where =
            scenario.inherits(field.first()) ? Tr::tr("%1 in the folder's defaults") : Tr::tr("%1 in the scenario");
        for (const auto &[name, value] : scenario.at(field).entries()) {
            if (value.isScalar())
                origins[name.text()].append(
                    {value.text(), where.arg(field.first()), scenario.locate(field + JsonPath{name.text()})});
        }
    };

    const Task *task = copy.outline.taskOrBodyForKey(taskKey);
    if (!task || receivesJobParameters(*task)) {
        addFromScenario({u"params"_s});
        const QList<JobParameter> own = job.parameters();
        for (const JobParameter &parameter : copy.outline.parameters()) {
            const qsizetype index = job.parameterNames().indexOf(parameter.name);
            if (scenario.at({u"patch"_s, u"parameters"_s}).hasValue()
                && (index < 0 || own[index].defaultValue != parameter.defaultValue))
                origins[parameter.name].append({parameter.defaultValue, Tr::tr("patch in the scenario"),
                                                scenario.locate({u"patch"_s, u"parameters"_s, parameter.name})});
            if (index >= 0)
                origins[parameter.name].append(
                    {own[index].defaultValue, Tr::tr("the job parameter's default"),
                     bundle.locateInJob(scenario.job(),
                                        JsonPath{u"parameters"_s, QString::number(index), u"default"_s})});
        }
    }
    if (!task || !receivesJobParameters(*task))
        return origins;
    const JsonPath inTask{task->kindKey(), task->traits().namedParameters};
    addFromScenario(JsonPath{u"patch"_s, u"tasks"_s, taskKey} + inTask);
    addFromScenario({u"task_params"_s, taskKey});
    if (const Task *original = job.taskOrBodyForKey(taskKey)) {
        const TextMap own = toTextMap(ownParameters(original->kind, original->kindSettings()));
        const QJsonObject kept = ownParameters(task->kind, task->kindSettings()).toObject();
        for (const auto &[name, value] : own.asKeyValueRange()) {
            if (kept.contains(name))
                origins[name].append({value, Tr::tr("the task"),
                                      bundle.locateInJob(scenario.job(), original->path + inTask + JsonPath{name})});
        }
    }
    return origins;
}

} // namespace flowbench
