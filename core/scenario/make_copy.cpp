#include "core/scenario/make_copy.h"

#include "core/base/nearest.h"
#include "core/jobs/loop_inputs.h"
#include "core/jobs/parameters.h"
#include "core/jobs/references.h"
#include "core/jobs/run_rules.h"
#include "core/jobs/validation.h"
#include "core/scenario/expectations.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

void removeNotifications(QJsonObject &settings)
{
    for (const QString &key : {u"email_notifications"_s, u"webhook_notifications"_s, u"notification_settings"_s})
        settings.remove(key);
}

QString withoutBackticks(QString path)
{
    return path.remove(u'`');
}

class CopyMaker {
public:
    CopyMaker(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places)
        : m_bundle(bundle), m_scenario(scenario), m_places(places), m_job(bundle.jobSettings(scenario.job))
    {
    }

    [[nodiscard]] JobCopy make()
    {
        if (!m_bundle.jobKeys().contains(m_scenario.job)) {
            refuse({u"job"_s}, Tr::tr("The bundle has no job '%1'.").arg(m_scenario.job)
                                   + suggestion(m_scenario.job, m_bundle.jobKeys()));
            return m_copy;
        }
        checkJobParameters();
        checkTaskNames();
        checkTrigger();
        m_copy.jobParameters = m_scenario.params;
        m_copy.settings = copiedSettings();

        const Job copy(m_copy.settings);
        checkForcedConditions(copy);
        checkCopy(copy);
        for (const JobFault &fault : checkExpect(m_scenario.expect, m_bundle, m_job))
            refuse(JsonPath{u"expect"_s} + fault.path, fault.message);
        return m_copy;
    }

private:
    void report(Diagnostic::Level level, const JsonPath &field, const QString &message)
    {
        m_copy.problems.append(CopyProblem{{level, message, m_places.locate(field)}, field});
    }
    void refuse(const JsonPath &field, const QString &message) { report(Diagnostic::Level::Error, field, message); }
    void warn(const JsonPath &field, const QString &message) { report(Diagnostic::Level::Warning, field, message); }

    [[nodiscard]] SourceLocation placeInJob(const JsonPath &path) const
    {
        return m_bundle.locate(JsonPath{u"resources"_s, u"jobs"_s, m_scenario.job} + path);
    }

    void checkJobParameters()
    {
        const QStringList declared = m_job.parameterNames();
        for (const QString &name : m_scenario.params.keys()) {
            if (!declared.contains(name)) {
                refuse({u"params"_s, name}, Tr::tr("The job '%1' has no parameter '%2'.").arg(m_scenario.job, name)
                                                + suggestion(name, declared));
            }
        }
    }

    /// Each of `keys` must name a task for which `fits` holds. `misfit` has a %1 for the key.
    void checkNames(const QString &field, const QStringList &keys, const std::function<bool(const Task &)> &fits,
                    const QString &misfit)
    {
        QStringList fitting;
        for (const Task *task : keys.isEmpty() ? QList<const Task *>() : m_job.tasksAndBodies()) {
            if (fits(*task))
                fitting.append(task->key);
        }
        for (const QString &key : keys) {
            if (fitting.contains(key))
                continue;
            const QString fault = m_job.taskOrBodyForKey(key)
                                      ? misfit.arg(key)
                                      : Tr::tr("The job '%1' has no task '%2'.").arg(m_scenario.job, key);
            refuse({field, key}, fault + suggestion(key, fitting));
        }
    }

    void checkTaskNames()
    {
        const auto isOuter = [this](const Task &task) { return m_job.taskForKey(task.key) != nullptr; };
        checkNames(u"disable"_s, m_scenario.disable, isOuter,
                   Tr::tr("'%1' is the body of a loop; disable the loop instead."));
        checkNames(
            u"task_params"_s, m_scenario.taskParams.keys(),
            [](const Task &task) { return !ownParameters(task.type, {}).isUndefined(); },
            Tr::tr("The task '%1' takes no parameters; a loop's body goes by its own key."));
        checkNames(
            u"force_conditions"_s, m_scenario.forceConditions.keys(),
            [&](const Task &task) { return task.isCondition() && isOuter(task); },
            Tr::tr("'%1' cannot be forced: only an if/else task outside a loop can."));
        checkNames(u"for_each_inputs"_s, m_scenario.forEachInputs.keys(), &Task::isLoop,
                   Tr::tr("The task '%1' is not a loop."));
    }

    void checkTrigger()
    {
        QStringList used;
        for (const TriggerReference &reference : triggerReferences(m_job))
            used.append(withoutBackticks(reference.path));
        for (const auto &[path, value] : m_scenario.trigger.asKeyValueRange()) {
            m_triggerValues.insert(withoutBackticks(path), value);
            if (!used.contains(withoutBackticks(path))) {
                refuse({u"trigger"_s, path},
                       Tr::tr("The job '%1' does not read {{job.trigger.%2}}.").arg(m_scenario.job, path)
                           + suggestion(path, used));
            }
        }
    }

    [[nodiscard]] QString withTriggerValues(const QString &text) const
    {
        return substitute(text, [this](const Reference &reference) -> std::optional<QString> {
            const auto value = m_triggerValues.constFind(withoutBackticks(reference.name(2)));
            if (reference.startsWith({u"job"_s, u"trigger"_s}) && value != m_triggerValues.cend())
                return *value;
            return std::nullopt;
        });
    }

    [[nodiscard]] QJsonObject copiedSettings()
    {
        QJsonObject settings = m_job.settings();
        // The copy must not start by itself, tell anyone, or pass for the deployed job.
        for (const QString &key : {u"schedule"_s, u"trigger"_s, u"triggers"_s, u"continuous"_s, u"deployment"_s,
                                   u"edit_mode"_s, u"run_as"_s, u"permissions"_s})
            settings.remove(key);
        removeNotifications(settings);

        QJsonArray parameters;
        for (const JobParameter &parameter : m_job.parameters()) {
            // A default that is overridden needs no trigger value, but jobs/create would still refuse its reference.
            const bool unused =
                m_scenario.params.contains(parameter.name) && parameter.defaultValue.contains(u"job.trigger.");
            const QString value = unused ? QString() : withTriggerValues(parameter.defaultValue);
            parameters.append(QJsonObject{{u"name"_s, parameter.name}, {u"default"_s, value}});
        }
        if (!parameters.isEmpty())
            settings.insert(u"parameters", parameters);

        QJsonArray tasks;
        for (const Task &task : m_job.tasks())
            tasks.append(copiedTask(task));
        settings.insert(u"tasks", tasks);
        return settings;
    }

    [[nodiscard]] QJsonObject copiedTask(Task task)
    {
        removeNotifications(task.settings);
        if (m_scenario.disable.contains(task.key))
            task.settings.insert(u"disabled", true);
        // Serverless retries a failure once unasked, which could hide it.
        if (isServerlessCode(task))
            task.settings.insert(u"disable_auto_optimization", true);
        if (task.type.isEmpty())
            return task.settings;
        editObject(task.settings, task.kindKey(), [&](QJsonObject &kind) {
            applyTaskParams(task, kind);
            forceCondition(task, kind);
            replaceInputs(task, kind);
            if (task.body)
                kind.insert(u"task", copiedTask(*task.body));
        });
        return mapReferringTexts(task,
                                 [this](const QString &text, const JsonPath &) { return withTriggerValues(text); });
    }

    void applyTaskParams(const Task &task, QJsonObject &kind)
    {
        const auto given = m_scenario.taskParams.constFind(task.key);
        const ParameterFields fields = parameterFields(task.type);
        if (given == m_scenario.taskParams.cend() || (fields.named.isEmpty() && fields.positional.isEmpty()))
            return;
        const JsonPath field{u"task_params"_s, task.key};
        if (const auto *list = std::get_if<QStringList>(&*given)) {
            if (fields.positional.isEmpty())
                return refuse(field, Tr::tr("The task '%1' takes named parameters: give a map.").arg(task.key));
            kind.remove(fields.named);
            kind.insert(fields.positional, QJsonArray::fromStringList(*list));
            return;
        }
        if (fields.named.isEmpty())
            return refuse(field, Tr::tr("The task '%1' takes positional arguments: give a list.").arg(task.key));
        TextMap merged = toTextMap(kind.value(fields.named));
        merged.insert(std::get<TextMap>(*given));
        kind.remove(fields.positional);
        kind.insert(fields.named, toJsonObject(merged));
        for (const QString &name : m_job.parameterNames()) {
            if (std::get<TextMap>(*given).contains(name)) {
                warn(field + JsonPath{name},
                     Tr::tr("The job parameter '%1' wins over this one of '%2'; set it under params instead.")
                         .arg(name, task.key));
            }
        }
    }

    void forceCondition(const Task &task, QJsonObject &kind) const
    {
        if (task.isCondition() && m_scenario.forceConditions.contains(task.key)) {
            kind = {{u"op"_s, u"EQUAL_TO"_s},
                    {u"left"_s, plainText(m_scenario.forceConditions.value(task.key))},
                    {u"right"_s, u"true"_s}};
        }
    }

    void replaceInputs(const Task &task, QJsonObject &kind)
    {
        if (!task.isLoop() || !m_scenario.forEachInputs.contains(task.key))
            return;
        const JsonPath field{u"for_each_inputs"_s, task.key};
        const Result<QStringList> items = loopItems(m_scenario.forEachInputs.value(task.key));
        if (!items) {
            return refuse(field, Tr::tr("The inputs of '%1' must be a list of either plain values or maps, "
                                        "with no null and no nested list.")
                                     .arg(task.key));
        }
        // In JSON, {{ can only stand inside a string, where an escape keeps it from being read as a reference.
        static const QRegularExpression secondBrace(uR"((?<=\{)\{)"_s);
        const QString inputs = u'[' + items->join(u',').replace(secondBrace, u"\\u007b"_s) + u']';
        if (inputs.size() > maxLiteralLoopInputs) {
            return refuse(field,
                          Tr::tr("The inputs of '%1' have %2 characters as JSON; the limit is %3.")
                              .arg(task.key, QString::number(inputs.size()), QString::number(maxLiteralLoopInputs)));
        }
        kind.insert(u"inputs", inputs);
    }

    void checkForcedConditions(const Job &copy)
    {
        const TextMap disabled = disabledTasks(copy);
        for (const QString &key : m_scenario.forceConditions.keys()) {
            if (disabled.contains(key)) {
                refuse({u"force_conditions"_s, key}, Tr::tr("'%1' cannot be forced, since disabling '%2' keeps it "
                                                            "from running.")
                                                         .arg(key, disabled.value(key)));
            }
        }
        if (!disabled.isEmpty() && disabled.size() == copy.tasks().size())
            warn({u"disable"_s}, Tr::tr("Every task is disabled, so nothing is left to run."));
    }

    void checkCopy(const Job &copy)
    {
        QSet<JsonPath> explained;
        QHash<QString, TriggerReference> unset;
        for (const TriggerReference &reference : triggerReferences(copy))
            unset.insert(reference.path, reference);
        for (const ReferenceUse &use : unset.isEmpty() ? QList<ReferenceUse>() : referenceUses(copy)) {
            const TriggerReference reference = unset.value(use.reference.name(2));
            if (!reference.required || !use.reference.startsWith({u"job"_s, u"trigger"_s}))
                continue;
            explained.insert(use.path);
            const QString message = Tr::tr("{{job.trigger.%1}} has no value in a run that no trigger started. Set it "
                                           "in a scenario, as in trigger: {%1: '%2'}")
                                        .arg(reference.path, exampleOf(reference.path));
            m_copy.problems.append(
                {{Diagnostic::Level::Error, message, placeInJob(use.path)}, {u"trigger"_s, reference.path}});
        }
        for (const JobFault &fault : validateJob(copy)) {
            if (explained.contains(fault.path))
                continue;
            if (const JsonPath field = fieldThatSet(fault.path); !field.isEmpty())
                refuse(field, fault.message);
            else
                m_copy.problems.append(CopyProblem{{Diagnostic::Level::Error, fault.message, placeInJob(fault.path)}});
        }
    }

    [[nodiscard]] QString exampleOf(const QString &triggerPath) const
    {
        for (const TriggerReference &reference : triggerReferences(m_job)) {
            if (reference.path == triggerPath)
                return reference.example;
        }
        return {};
    }

    /// The scenario's field behind a place in the copy; empty when the value is the bundle's.
    [[nodiscard]] JsonPath fieldThatSet(const JsonPath &path) const
    {
        for (const auto &[key, given] : m_scenario.taskParams.asKeyValueRange()) {
            const Task *task = m_job.taskOrBodyForKey(key);
            const qsizetype depth = task ? task->path.size() + 3 : 0;
            if (path.size() != depth || path.first(depth - 3) != task->path || path[depth - 3] != task->kindKey())
                continue;
            const auto *named = std::get_if<TextMap>(&given);
            if (!named || named->contains(path.last()))
                return {u"task_params"_s, key, path.last()};
        }
        return {};
    }

    const Bundle &m_bundle;
    const Scenario &m_scenario;
    const ScenarioPlaces &m_places;
    const Job m_job;
    TextMap m_triggerValues;
    JobCopy m_copy;
};

} // namespace

Diagnostics JobCopy::diagnostics() const
{
    Diagnostics all;
    for (const CopyProblem &problem : problems)
        all.append(problem.diagnostic);
    return all;
}

JobCopy makeCopy(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places)
{
    return CopyMaker(bundle, scenario, places).make();
}

} // namespace flowbench
