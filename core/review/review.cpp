#include "core/review/review.h"

#include "core/jobs/references.h"
#include "core/remote/scenario_variables.h"
#include "core/review/effects.h"
#include "core/review/refusals.h"
#include "core/review/withheld_fields.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

using namespace review;

bool isProduction(const Bundle &bundle)
{
    static const QRegularExpression name(uR"((?i)(?<![a-z])(?<!pre.|non.|not.)(prod|production|prd|live)(?![a-z]))"_s);
    const QString mode = bundle.config ? (*bundle.config)[u"bundle"][u"mode"].text() : QString();
    return mode == u"production" || (mode != u"development" && bundle.target.contains(name));
}

QList<Effect> effectsOf(const Subject &subject)
{
    const QList<Code> codes = scanCode(subject.bundle, subject.tasks);
    EffectList list(subject, codes);
    addDataEffects(subject, codes, list);
    addServiceEffects(subject, codes, list);
    return list.effects();
}

/// A run finds these when it is about to deploy.
Diagnostics variableFaults(const Bundle &bundle, const Scenario &scenario)
{
    LoadOptions options = bundle.loadedWith;
    options.variables = deployVariables(options);
    if (options.variables == bundle.loadedWith.variables)
        return {};
    const Bundle without = loadBundle(options);
    const Result<QStringList> checked =
        requireNoErrors(without.diagnostics)
            .map_error([](Error error) {
                error.message.prepend(Tr::tr("A deploy does not get the scenario's variables.") + u' ');
                return error;
            })
            .and_then([&] { return ScenarioVariables{bundle, without}.check(scenario); });
    if (checked)
        return {};
    return {{Diagnostic::Level::Error, checked.error().message, scenario.locate({u"variables"_s}), u"portable"_s}};
}

} // namespace

Review reviewForDatabricks(const Bundle &bundle, const Scenario &scenario)
{
    const Subject subject(bundle, scenario);
    Review review{.effects = effectsOf(subject), .isProduction = isProduction(bundle)};
    for (const CopyProblem &problem : refusalsOf(subject)) {
        review.refusals.append(problem.diagnostic);
        review.refusedFields.append(problem.field);
    }
    return review;
}

Diagnostics portabilityFaults(const Bundle &bundle, const Scenario &scenario)
{
    const Subject subject(bundle, scenario);
    Diagnostics faults = variableFaults(bundle, scenario);
    for (const CopyProblem &problem : refusalsOf(subject))
        faults.append(problem.diagnostic);
    if (std::ranges::none_of(subject.tasks, [&](const ReachedTask &task) { return subject.copiesPipelineOf(task); }))
        return faults;
    for (const Effect &effect : effectsOf(subject)) {
        if (effect.kind != Effect::Kind::StaleRead)
            continue;
        const QString place = Tr::tr("It is named at %1.").arg(effect.location.text());
        faults.append({Diagnostic::Level::Error, effect.sentence + u' ' + place, scenario.locate({u"pipelines"_s}),
                       u"stale-read"_s});
    }
    return faults;
}

QMap<QString, QStringList> namedTaskValues(const Bundle &bundle, const Scenario &scenario)
{
    const Subject subject(bundle, scenario);
    QMap<QString, QStringList> named = expectedOf(subject).values;
    for (const ReferenceUse &use : referenceUses(subject.copy.outline)) {
        if (const QStringList &path = use.reference.path;
            path.size() >= 4 && path[0] == u"tasks" && path[2] == u"values")
            named[path[1]].append(path[3]);
    }
    for (const auto &[key, stub] : subject.copy.stubs.asKeyValueRange())
        named[key] += stub.values.keys();
    QList<ReachedTask> own = subject.tasks;
    own.removeIf([](const ReachedTask &reached) { return !reached.isOwn(); });
    const QList<Code> codes = scanCode(bundle, own);
    for (qsizetype index = 0; index < own.size(); ++index) {
        named[own[index].task.key] += codes[index].valuesSet;
        for (const auto &[task, key] : codes[index].valuesRead)
            named[task].append(key);
    }

    for (QStringList &keys : named) {
        keys.removeIf([](const QString &key) { return key.startsWith(helperPrefix); });
        keys.sort();
        keys.removeDuplicates();
    }
    const Job created(subject.copy.settings);
    named.removeIf([&](const auto &entry) { return entry.value().isEmpty() || !created.taskForKey(entry.key()); });
    return named;
}

} // namespace flowbench
