#include "core/model/jobs/parameters.h"

namespace flowbench {

ParameterFields parameterFields(const QString &taskType)
{
    static const QHash<QString, ParameterFields> fields{
        {u"notebook"_s, {u"base_parameters"_s, {}}},
        {u"python_wheel"_s, {u"named_parameters"_s, u"parameters"_s}},
        {u"spark_python"_s, {{}, u"parameters"_s}},
        {u"spark_jar"_s, {{}, u"parameters"_s}},
        {u"spark_submit"_s, {{}, u"parameters"_s}},
        {u"sql"_s, {u"parameters"_s, {}}},
        {u"dbt"_s, {{}, u"commands"_s}},
        {u"pipeline"_s, {u"parameters"_s, {}}},
        {u"alert"_s, {u"parameters"_s, {}}},
        {u"run_job"_s, {u"job_parameters"_s, {}}},
    };
    return fields.value(taskType);
}

QJsonValue ownParameters(const QString &taskType, const QJsonObject &kindSettings)
{
    const ParameterFields fields = parameterFields(taskType);
    const QJsonArray positional = kindSettings[fields.positional].toArray();
    if (!fields.named.isEmpty() && positional.isEmpty())
        return kindSettings[fields.named].toObject();
    return fields.positional.isEmpty() ? QJsonValue(QJsonValue::Undefined) : positional;
}

bool receivesJobParameters(const Task &task)
{
    // An alert fails for a parameter that it lacks, and nothing is known to push them down to a pipeline.
    return task.type != u"alert" && task.type != u"pipeline"
           && ownParameters(task.type, task.kindSettings()).isObject();
}

QJsonObject pushDownJobParameters(const Task &task, const TextMap &jobParameters)
{
    QJsonObject settings = task.settings;
    if (jobParameters.isEmpty() || !receivesJobParameters(task))
        return settings;
    editObject(settings, task.kindKey(), [&](QJsonObject &kind) {
        const QString field = parameterFields(task.type).named;
        TextMap merged = toTextMap(kind.value(field));
        merged.insert(jobParameters);
        kind.insert(field, toJsonObject(merged));
    });
    return settings;
}

} // namespace flowbench
