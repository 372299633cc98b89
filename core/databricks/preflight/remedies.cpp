#include "core/databricks/preflight/effects.h"

#include "core/model/jobs/references.h"
#include "core/model/scenario/values.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

using Change = ScenarioChange;
using yaml::Node;

QString remedyOf(const QList<Change> &changes)
{
    QStringList stubbed;
    QStringList disabled;
    QStringList parts;
    for (const Change &change : changes) {
        const QString field = change.field.join(u'.');
        switch (change.kind) {
        case Change::Kind::Stub:
            stubbed.append(change.value);
            break;
        case Change::Kind::Disable:
            disabled.append(change.value);
            break;
        case Change::Kind::Set:
            parts.append(Tr::tr("Set %1: %2.").arg(field, change.value));
            break;
        case Change::Kind::Unset:
            parts.append(Tr::tr("Remove %1.").arg(field));
            break;
        case Change::Kind::Drop:
            parts.append(Tr::tr("Remove '%1' from %2.").arg(change.value.simplified(), field));
            break;
        case Change::Kind::Redirect:
            parts.append(Tr::tr("Name ${scratch} in %1.").arg(field));
            break;
        }
    }
    if (!disabled.isEmpty())
        parts.prepend(Tr::tr("Disable %1.").arg(disabled.join(u", ")));
    if (!stubbed.isEmpty())
        parts.prepend(Tr::tr("Stub %1.").arg(stubbed.join(u", ")));
    return parts.join(u' ');
}

Node redirected(const Node &node, const QString &schema)
{
    const QRegularExpression name(uR"((?i)(?<![\w.`])(`?)%1\1\s*\.\s*(`?)%2\2(?!\w))"_s.arg(
        QRegularExpression::escape(schema.section(u'.', 0, 0)), QRegularExpression::escape(schema.section(u'.', 1))));
    if (node.isScalar())
        return Node::scalar(node.text().replace(name, u"${scratch}"_s), node.location());
    Node map = Node::map(node.location());
    for (const auto &[key, value] : node.entries())
        map.set(redirected(key, schema), value);
    return map;
}

void apply(const Change &change, Scenario &scenario)
{
    const JsonPath disable{u"disable"_s};
    QStringList items = textsOf(scenario.at(change.kind == Change::Kind::Disable ? disable : change.field));
    switch (change.kind) {
    case Change::Kind::Set:
        return scenario.set(change.field, Node::scalar(change.value));
    case Change::Kind::Unset:
        return scenario.remove(change.field);
    case Change::Kind::Stub:
        if (const JsonPath stub{u"stubs"_s, change.value}; scenario.at(stub).isMissing())
            scenario.set(stub, Node::map());
        return;
    case Change::Kind::Disable:
        if (!items.contains(change.value))
            scenario.set(disable, listNode(items << change.value));
        return;
    case Change::Kind::Drop:
        items.removeAll(change.value);
        return scenario.set(change.field, listNode(items));
    case Change::Kind::Redirect:
        return scenario.set(change.field, redirected(scenario.at(change.field), change.value));
    }
}

/// Folder defaults may name tasks that the job lacks. A remedy copies them into the scenario, where that is an error.
void dropUnknownTasks(Scenario &scenario, const Job &job)
{
    for (const QString &key : scenario.at({u"stubs"_s}).keys()) {
        const QStringList underTest = scenario.taskUnderTest();
        const bool isUnused =
            !underTest.isEmpty() && !underTest.contains(key) && !job.ancestors(underTest.first()).contains(key);
        if (scenario.own.contains(u"stubs") && (isUnused || !job.taskOrBodyForKey(key)))
            scenario.remove({u"stubs"_s, key});
    }
    QStringList disabled = textsOf(scenario.own[u"disable"]);
    if (disabled.removeIf([&](const QString &key) { return !job.taskOrBodyForKey(key); }) > 0)
        scenario.set({u"disable"_s}, listNode(disabled));
}

} // namespace

Scenario withoutEffect(const Bundle &bundle, const Scenario &scenario, const Effect &effect)
{
    Scenario changed = scenario;
    for (const Change &change : effect.changes)
        apply(change, changed);
    if (scenario.inherits(u"stubs"_s) || scenario.inherits(u"disable"_s))
        dropUnknownTasks(changed, makeCopy(bundle, scenario).outline);
    // These keys are errors once the last job that ran a pipeline has been removed.
    for (const QString &key : {u"schema"_s, u"configuration"_s}) {
        if (changed.own.contains(key)
            && std::ranges::any_of(makeCopy(bundle, changed).problems,
                                   [&](const CopyProblem &problem) { return problem.field == JsonPath{key}; }))
            changed.own.remove(key);
    }
    return changed;
}

namespace preflight {

EffectList::EffectList(const ReviewInput &subject, const QList<Code> &codes) : m_subject(subject)
{
    for (const ReferenceUse &use : referenceUses(subject.copy.outline)) {
        const QStringList &path = use.reference.path;
        if (path.first() == u"tasks" && (path.value(2) == u"values" || path.value(2) == u"output"))
            m_readTasks.insert(path[1]);
    }
    for (qsizetype index = 0; index < codes.size(); ++index) {
        for (const auto &[task, key] : subject.tasks[index].isOwn() ? codes[index].valuesRead : Code().valuesRead)
            m_readTasks.insert(task);
    }
}

/// Returns the change that stops a task from running: a stub, so that later tasks run, unless they need its values.
ScenarioChange EffectList::silencing(const ReachedTask &reached) const
{
    if (!reached.helperJob.isEmpty())
        return {Change::Kind::Drop, reached.helperField, reached.helperJob};
    const JobCopy &copy = m_subject.copy;
    if (!m_readTasks.contains(reached.owner) || !copy.outline.taskForKey(reached.owner)
        || !m_subject.scenario.taskUnderTest().isEmpty())
        return {Change::Kind::Stub, {}, reached.owner};
    // Neither a selected nor a forced task may be disabled.
    const QSet<QString> below = copy.outline.descendants(reached.owner);
    const bool isInsistedOn = std::ranges::any_of(copy.steps, [](const RunStep &step) { return !step.only.isEmpty(); })
                              || std::ranges::any_of(m_subject.scenario.own[u"force_conditions"].keys(),
                                                     [&](const QString &key) { return below.contains(key); });
    return {isInsistedOn ? Change::Kind::Stub : Change::Kind::Disable, {}, reached.owner};
}

void EffectList::add(Effect effect, const ReachedTask &reached)
{
    if (!reached.owner.isEmpty())
        effect.tasks.append(reached.owner);
    if (effect.location.file.isEmpty())
        effect.location = reached.location;
    if (effect.changes.isEmpty())
        effect.changes.append(silencing(reached));
    add(effect);
}

void EffectList::add(const Effect &effect)
{
    const std::pair key(effect.kind, effect.subject);
    if (!m_effects.contains(key)) {
        m_effects.insert(key, effect);
        return;
    }
    Effect &known = m_effects[key];
    for (const QString &task : effect.tasks)
        known.tasks += known.tasks.contains(task) ? QStringList() : QStringList{task};
    for (const Change &change : effect.changes) {
        if (!known.changes.contains(change))
            known.changes.append(change);
    }
}

QList<Effect> EffectList::effects() const
{
    QList<Effect> all = m_effects.values();
    for (Effect &effect : all)
        effect.remedy = remedyOf(effect.changes);
    return all;
}

} // namespace preflight
} // namespace flowbench
