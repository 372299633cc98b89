#include "ui/common/wording.h"
#include "ui/inspector/form.h"

namespace flowbench::ui {
namespace {

/// A text field for one key of one of the scenario's maps.
Field mapField(const JobPlan &plan, TextMap Scenario::*map, const QString &mapName, const QString &key,
               const std::optional<QString> &unchanged)
{
    Field field{.kind = Field::Kind::Text,
                .id = mapName + u'.' + key,
                .label = key,
                .value = (plan.scenario.*map).value(key, unchanged.value_or(QString())),
                .problems = plan.problemsAt({mapName, key})};
    field.set = [=](Scenario &scenario, const QString &value) {
        if (value == unchanged)
            (scenario.*map).remove(key);
        else
            (scenario.*map).insert(key, value);
    };
    if ((plan.scenario.*map).contains(key))
        field.reset = [=](Scenario &scenario) { (scenario.*map).remove(key); };
    return field;
}

/// Keys that the job does not know get a field too, since that is where they can be removed.
void addStrays(Form &fields, const JobPlan &plan, TextMap Scenario::*map, const QString &mapName)
{
    for (const QString &key : (plan.scenario.*map).keys()) {
        const Field stray = mapField(plan, map, mapName, key, std::nullopt);
        if (std::ranges::find(fields, stray.id, &Field::id) == fields.end())
            fields.append(stray);
    }
}

Form parameterGroup(const JobPlan &plan)
{
    Form fields;
    for (qsizetype i = 0; i < plan.job.parameters().size(); ++i)
        fields.append(jobParameterField(plan, i));
    addStrays(fields, plan, &Scenario::params, u"params"_s);
    return fields;
}

Form variableGroup(const JobPlan &plan)
{
    Form fields;
    for (const BundleVariable &variable : plan.bundle.variables) {
        // The bundle was loaded with the scenario's value, so the one that it overrides is not known.
        Field field = mapField(plan, &Scenario::variables, u"variables"_s, variable.name, std::nullopt);
        field.value = plan.scenario.variables.value(variable.name, variable.value.value_or(QString()));
        field.hint = variable.description;
        field.origin = variable.location;
        if (variable.isComplex) {
            field.kind = Field::Kind::Fact;
        } else if (variable.isLookup) {
            field.placeholder = Tr::tr("Looked up; a local run gets a stand-in");
        } else if (variable.needsValue() && !field.reset) {
            field.placeholder = Tr::tr("Enter a value");
            field.problems.append({Diagnostic::Level::Error, Tr::tr("The bundle gives this variable no value.")});
        }
        fields.append(field);
    }
    addStrays(fields, plan, &Scenario::variables, u"variables"_s);
    return fields;
}

Form triggerGroup(const JobPlan &plan)
{
    Form fields;
    for (const TriggerReference &reference : triggerReferences(plan.job)) {
        Field field = mapField(plan, &Scenario::trigger, u"trigger"_s, reference.path, QString());
        field.example = reference.example;
        field.placeholder = reference.required ? Tr::tr("Enter a value") : Tr::tr("As in a run started by hand");
        // The full message tells how to write the value in a file.
        if (!field.reset && !field.problems.isEmpty()) {
            field.origin = field.problems.first().location;
            field.problems = {{Diagnostic::Level::Error, Tr::tr("No trigger starts this run, so it needs a value.")}};
        }
        fields.append(field);
    }
    addStrays(fields, plan, &Scenario::trigger, u"trigger"_s);
    return fields;
}

} // namespace

Field jobParameterField(const JobPlan &plan, qsizetype position, const QString &note)
{
    const JobParameter parameter = plan.job.parameters().value(position);
    Field field = mapField(plan, &Scenario::params, u"params"_s, parameter.name, parameter.defaultValue);
    field.origin = plan.locate({u"parameters"_s, QString::number(position), u"default"_s});
    field.hint = (note + u' ' + (field.reset ? overrideHint(parameter.defaultValue) : QString())).trimmed();
    return field;
}

QString overrideHint(const QString &bundleValue)
{
    return bundleValue.isEmpty() ? Tr::tr("Overrides the bundle's empty value.")
                                 : Tr::tr("Overrides the bundle's “%1”.").arg(oneLine(bundleValue));
}

void addGroup(Form &form, const QString &id, const QString &heading, const Form &fields)
{
    if (!fields.isEmpty())
        form << Field{Field::Kind::Heading, id + u"Heading"_s, heading} << fields;
}

Form jobForm(const JobPlan &plan)
{
    Form form;
    if (!plan.job.settings().isEmpty()) {
        form.append({.kind = Field::Kind::Title,
                     .id = u"title"_s,
                     .label = plan.scenario.job,
                     .value = u"job"_s,
                     .hint = plan.job.name() == plan.scenario.job ? QString() : plan.job.name(),
                     .origin = plan.locate({})});
    }
    addGroup(form, u"params"_s, Tr::tr("Job parameters"), parameterGroup(plan));
    addGroup(form, u"trigger"_s, Tr::tr("Trigger"), triggerGroup(plan));
    addGroup(form, u"variables"_s, Tr::tr("Bundle variables"), variableGroup(plan));
    return form;
}

} // namespace flowbench::ui
