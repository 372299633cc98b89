#include "core/model/jobs/parameters.h"

namespace flowbench {

QJsonValue ownParameters(TaskKind kind, const QJsonObject &kindSettings)
{
    const TaskTraits &traits = traitsOf(kind);
    const QJsonArray positional = kindSettings[traits.positionalParameters].toArray();
    if (!traits.namedParameters.isEmpty() && positional.isEmpty())
        return kindSettings[traits.namedParameters].toObject();
    return traits.positionalParameters.isEmpty() ? QJsonValue(QJsonValue::Undefined) : positional;
}

bool receivesJobParameters(const Task &task)
{
    return task.traits().jobParameters == TaskTraits::JobParameters::PushedDown
           && ownParameters(task.kind, task.kindSettings()).isObject();
}

QJsonObject pushDownJobParameters(const Task &task, const TextMap &jobParameters)
{
    QJsonObject settings = task.settings;
    if (jobParameters.isEmpty() || !receivesJobParameters(task))
        return settings;
    editObject(settings, task.kindKey(), [&](QJsonObject &kind) {
        const QString field = task.traits().namedParameters;
        TextMap merged = toTextMap(kind.value(field));
        merged.insert(jobParameters);
        kind.insert(field, toJsonObject(merged));
    });
    return settings;
}

} // namespace flowbench
