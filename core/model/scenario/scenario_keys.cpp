#include "core/model/scenario/scenario_keys.h"

#include "core/model/scenario/scratch.h"
#include "core/model/scenario/valueless_keys.h"

namespace flowbench {
namespace {

shapes::Fields shapesIn(ScenarioKey::Scope scope)
{
    shapes::Fields fields;
    for (const ScenarioKey &key : scenarioKeys()) {
        if (key.scope != scope)
            continue;
        Shape shape = key.shape;
        if (key.name == u"given")
            shape = shapes::record(shapesIn(ScenarioKey::Scope::Given));
        else if (key.name == u"then")
            shape = shapes::listOf(shapes::record(shapesIn(ScenarioKey::Scope::Step)));
        const QJsonValue byDefault = parseJson(key.byDefault.toUtf8()).value_or(key.byDefault);
        fields.insert(key.name,
                      shape.with({{u"description"_s, QString::fromUtf8(key.help)}})
                          .with(key.byDefault.isEmpty() ? QJsonObject() : QJsonObject{{u"default"_s, byDefault}}));
    }
    return fields;
}

} // namespace

JsonPath ScenarioKey::fieldIn(qsizetype step) const
{
    return stepField(step) + (scope == Scope::Given ? JsonPath{u"given"_s, name} : JsonPath{name});
}

QStringList keysWithFlag(ScenarioKey::Flag flag)
{
    QStringList names;
    for (const ScenarioKey &key : scenarioKeys()) {
        if ((key.flags & flag) != 0)
            names.append(key.name);
    }
    return names;
}

const Shape &scenarioShape()
{
    static const Shape shape = [] {
        shapes::Fields fields = shapesIn(ScenarioKey::Scope::Scenario);
        fields.insert(shapesIn(ScenarioKey::Scope::Step));
        return shapes::record(fields);
    }();
    return shape;
}

QList<JobFault> shapeFaults(const yaml::Node &keys)
{
    QList<JobFault> faults = scratchFaults(keys) + valuelessKeys(keys, false);
    scenarioShape().check(keys, {}, faults);
    return faults;
}

QList<JobFault> unsupportedKeys(const Scenario &scenario, KeySupport ScenarioKey::*column)
{
    QList<JobFault> faults;
    for (qsizetype step = 0; step < scenario.stepCount(); ++step) {
        for (const ScenarioKey &key : scenarioKeys()) {
            const auto &[level, reason, onlyValue] = key.*column;
            const JsonPath field = key.fieldIn(step);
            const yaml::Node value = scenario.at(field);
            const bool isSet = onlyValue.isEmpty()
                                   ? value.isScalar() || !value.items().isEmpty() || !value.keys().isEmpty()
                                   : value.text().toLower() == onlyValue;
            const auto isAbove = [&](const JobFault &fault) { return field.mid(0, fault.path.size()) == fault.path; };
            if (level == KeySupport::Level::None && isSet && std::ranges::none_of(faults, isAbove))
                faults.append({QString(reason).replace(u"%1"_s, field.join(u'.')), field});
        }
    }
    return faults;
}

} // namespace flowbench
