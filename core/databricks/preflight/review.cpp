#include "core/databricks/preflight/review.h"

#include "core/common/runtime/python_helper.h"
#include "core/databricks/preflight/effects.h"
#include "core/databricks/preflight/refusals.h"
#include "core/databricks/preflight/remarks.h"
#include "core/databricks/preflight/withheld_fields.h"
#include "core/databricks/remote/scenario_variables.h"
#include "core/model/jobs/references.h"
#include "core/model/scenario/values.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

using namespace preflight;

bool isProduction(const Bundle &bundle)
{
    static const QRegularExpression name(uR"((?i)(?<![a-z])(?<!pre.|non.|not.)(prod|production|prd|live)(?![a-z]))"_s);
    const QString mode = bundle.config ? (*bundle.config)[u"bundle"][u"mode"].text() : QString();
    return mode == u"production" || (mode != u"development" && bundle.target.contains(name));
}

QList<Effect> effectsOf(const ReviewInput &subject)
{
    const QList<Code> codes = scanCode(subject.bundle, subject.tasks);
    EffectList list(subject, codes);
    addDataEffects(subject, codes, list);
    addServiceEffects(subject, codes, list);
    return list.effects();
}

/// Returns the errors in the scenario's variables that a run would find just before it deploys.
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

Review reviewForDatabricks(const Bundle &bundle, const Scenario &scenario, const QString &warehouseId)
{
    const ReviewInput subject(bundle, scenario);
    Review review{.effects = effectsOf(subject),
                  .isProduction = isProduction(bundle),
                  .isDevelopment = bundle.config && (*bundle.config)[u"bundle"][u"mode"].text() == u"development",
                  .remarks = remarksOn(subject, warehouseId)};
    for (const CopyProblem &problem : refusalsOf(subject)) {
        review.refusals.append(problem.diagnostic);
        review.refusedFields.append(problem.field);
    }
    return review;
}

Effect deployEffect(const Bundle &bundle)
{
    return {.kind = Effect::Kind::Deploy,
            .subject = Tr::tr("deploy of the target '%1'").arg(bundle.target),
            .sentence =
                Tr::tr("Your Databricks CLI first deploys the whole bundle, which overwrites all that this target has "
                       "there. If that would delete a job or another resource, Flowbench asks first."),
            .location = bundle.locate({u"bundle"_s}),
            .remedy = u"--no-deploy"_s};
}

Result<Scenario> withScratchQuotedInSql(Scenario scenario)
{
    static const QRegularExpression sqlField(
        uR"(\A(then/\d+/)?(given/(sql(/\d+)?|saved_queries/[^/]+/text)|queries/.+)\z|\Ateardown(/sql)?(/\d+)?\z)"_s);
    QList<JsonPath> fields;
    QJsonArray questions;
    for (const QString &key : {u"given"_s, u"queries"_s, u"then"_s, u"teardown"_s}) {
        std::ignore =
            mapTexts(QJsonObject{{key, jsonValue(scenario.at({key}))}}, [&](const QString &text, const JsonPath &path) {
                if (text.contains(u"${scratch") && path.join(u'/').contains(sqlField)) {
                    fields.append(path);
                    questions.append(QJsonObject{{u"sql"_s, text}});
                }
                return QJsonValue();
            });
    }
    const QJsonValue quoted = TRY((fields.isEmpty() ? QJsonValue() : runPythonHelper(u"scratch_quoting"_s, questions)));
    for (qsizetype index = 0; index < fields.size(); ++index)
        scenario.set(fields[index],
                     yaml::Node::scalar(quoted[index].toString(), scenario.at(fields[index]).location()));
    return scenario;
}

Diagnostics portabilityFaults(const Bundle &bundle, const Scenario &scenario)
{
    const ReviewInput subject(bundle, scenario);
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
    const ReviewInput subject(bundle, scenario);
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
