#include "core/workspace/scheduler/legacy_parameters.h"

#include "core/model/jobs/parameters.h"

namespace flowbench {
namespace {

constexpr qsizetype maxBytes = 10'000;

/// One kind of legacy parameter. A list replaces the task's own parameters, and a map is merged into them.
struct Legacy {
    QString name;
    QList<TaskKind> taskKinds;
    bool isList = false;
    bool isLimited = false;
    bool isAsciiOnly = false;
};

const QList<Legacy> &legacies()
{
    using enum TaskKind;
    static const QList<Legacy> all{{u"notebook_params"_s, {Notebook}, false, true},
                                   {u"python_params"_s, {Script, Wheel}, true, true, true},
                                   {u"python_named_params"_s, {Wheel}},
                                   {u"jar_params"_s, {Jar}, true, true},
                                   {u"spark_submit_params"_s, {SparkSubmit}, true, true, true},
                                   {u"sql_params"_s, {Sql}},
                                   {u"dbt_commands"_s, {Dbt}, true},
                                   {u"pipeline_params"_s, {Pipeline}}};
    return all;
}

void apply(const Legacy &legacy, const QJsonValue &given, const TaskTraits &traits, QJsonObject &kind)
{
    if (traits.kind == TaskKind::Pipeline) {
        for (const QString &option : given.toObject().keys())
            kind.insert(option, given[option]);
    } else if (legacy.isList) {
        kind.remove(traits.namedParameters);
        kind.insert(traits.positionalParameters, arrayOf(readList(given, plainText), std::identity()));
    } else {
        TextMap merged = toTextMap(kind.value(traits.namedParameters));
        merged.insert(toTextMap(given));
        kind.remove(traits.positionalParameters);
        kind.insert(traits.namedParameters, toJsonObject(merged));
    }
}

} // namespace

QStringList legacyParameterNames()
{
    QStringList names;
    for (const Legacy &legacy : legacies())
        names.append(legacy.name);
    return names;
}

QJsonObject legacyParametersIn(const QJsonObject &request)
{
    QJsonObject parameters;
    for (const Legacy &legacy : legacies()) {
        if (const QJsonValue given = request[legacy.name];
            given != QJsonValue(QJsonValue::Array) && given != QJsonValue(QJsonValue::Object))
            parameters.insert(legacy.name, given);
    }
    return parameters;
}

Result<> checkLegacyParameters(const QJsonObject &parameters, const Job &job)
{
    if (!parameters.isEmpty() && !job.parameters().isEmpty()) {
        return badInput(u"Cannot use legacy parameters (notebook_params, jar_params, python_params, "
                        "spark_submit_params, sql_params) because the job has job parameters configured."_s);
    }
    for (const Legacy &legacy : legacies()) {
        const QJsonValue given = parameters[legacy.name];
        if (given.isUndefined())
            continue;
        if (legacy.isList ? !given.isArray() : !given.isObject())
            return badInput(u"%1 must be a %2."_s.arg(legacy.name, legacy.isList ? u"list" : u"map"));
        const QByteArray json = compactJson(given);
        if (legacy.isLimited && json.size() > maxBytes)
            return badInput(
                u"%1 has %2 bytes of JSON, and may have %3."_s.arg(legacy.name).arg(json.size()).arg(maxBytes));
        if (legacy.isAsciiOnly && QString::fromUtf8(json).size() != json.size())
            return badInput(u"%1 may have only ASCII characters."_s.arg(legacy.name));
    }
    return {};
}

Task withLegacyParameters(Task task, const QJsonObject &parameters)
{
    for (const Legacy &legacy : legacies()) {
        if (parameters.contains(legacy.name) && legacy.taskKinds.contains(task.kind)) {
            editObject(task.settings, task.kindKey(),
                       [&](QJsonObject &kind) { apply(legacy, parameters[legacy.name], task.traits(), kind); });
        }
    }
    return task;
}

} // namespace flowbench
