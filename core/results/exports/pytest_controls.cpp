#include "core/results/exports/pytest_draft.h"

#include "core/model/scenario/values.h"

namespace flowbench {

namespace {

using yaml::Node;

Node withBooleans(Node map)
{
    for (const auto &[key, value] : map.entries())
        map.set(key, value.isMap()      ? withBooleans(value)
                     : booleanOf(value) ? nodeFor(*booleanOf(value))
                                        : typedNode(value.text()));
    return map;
}

/// Returns why the plugin cannot apply a control that a local run applies to this task, or empty if it can.
QString obstacle(const ExportDraft &draft, const QString &control, const QString &task)
{
    const QStringList underTest = draft.scenario.taskUnderTest();
    if (draft.scenario.runsPipelineAlone())
        return Tr::tr("the plugin updates this pipeline without a task");
    if (underTest.isEmpty()) {
        const bool isBody = !draft.copy.outline.taskForKey(task);
        return isBody && control == u"task_overrides" ? Tr::tr("the plugin overrides a loop's body only in a test of "
                                                               "that body alone")
                                                      : QString();
    }
    if (control == u"force_conditions")
        return Tr::tr("the plugin forces conditions only in a whole job");
    if (task == underTest.last())
        return {};
    return Tr::tr("the plugin changes only '%1', the task under test").arg(underTest.last());
}

/// Returns the entries of a control that the plugin can apply. The others become omissions if they matter locally.
Node entriesOf(ExportDraft &draft, const QString &control, Node entries)
{
    const Job running(draft.copy.settings);
    for (const QString &task : entries.keys()) {
        // Folder defaults may name tasks that this copy lacks, and a stub has no use for parameters or inputs.
        const bool matters =
            running.taskOrBodyForKey(task) && (control == u"task_overrides" || !draft.copy.stubs.contains(task));
        const QString reason = matters ? obstacle(draft, control, task) : QString();
        if (!reason.isEmpty())
            draft.omit({control, task}, reason);
        if (!matters || !reason.isEmpty())
            entries.remove(task);
    }
    return entries;
}

} // namespace

void passIfSet(QList<Py> &arguments, const QString &name, const Node &value, bool asText)
{
    if (value.isScalar() || !value.items().isEmpty() || !value.entries().isEmpty())
        arguments.append(Py::of(value, asText).after(name + u'='));
}

QList<Py> taskControls(ExportDraft &draft)
{
    const Scenario &scenario = draft.scenario;
    const QStringList underTest = scenario.taskUnderTest();
    QList<Py> arguments;
    QStringList disabled = draft.spec.disable;
    disabled.removeIf([&](const QString &key) { return !underTest.isEmpty() || !draft.copy.outline.taskForKey(key); });
    if (scenario.runsPipelineAlone() && !disabled.isEmpty())
        draft.omit({u"disable"_s}, obstacle(draft, u"disable"_s, disabled.first()));
    else
        passIfSet(arguments, u"disable"_s, listNode(disabled));
    passIfSet(arguments, u"task_params"_s, entriesOf(draft, u"task_params"_s, draft.spec.taskParams));
    for (const auto &[control, entries] : {std::pair(u"task_overrides"_s, draft.spec.taskOverrides),
                                           {u"force_conditions"_s, draft.spec.forceConditions}})
        passIfSet(arguments, control, withBooleans(entriesOf(draft, control, entries)), false);

    // An empty list of inputs, or an empty map as the item, is a value too.
    const auto passIfGiven = [&](const QString &name, const Node &value) {
        if (value.hasValue())
            arguments.append(Py::of(value).after(name + u'='));
    };
    if (underTest.isEmpty())
        passIfSet(arguments, u"for_each_inputs"_s, entriesOf(draft, u"for_each_inputs"_s, draft.spec.forEachInputs),
                  false);
    else if (underTest.size() == 1)
        passIfGiven(u"for_each_inputs"_s,
                    entriesOf(draft, u"for_each_inputs"_s, draft.spec.forEachInputs)[underTest.first()]);
    else
        passIfGiven(u"input"_s, draft.spec.input);
    return arguments;
}

} // namespace flowbench
